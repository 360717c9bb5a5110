; shared.ll under `table`: a row for each kernel, and a column for each of a, b and c.
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.kernel.k0.lds.t = type <{ i32, i16, [2 x i8] }>
%llvm.amdgcn.kernel.k1.lds.t = type <{ i64, i32, [4 x i8] }>
%llvm.amdgcn.kernel.k2.lds.t = type <{ i64 }>

@llvm.amdgcn.kernel.k0.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k0.lds.t poison, align 4, !absolute_symbol !0
@llvm.amdgcn.kernel.k1.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k1.lds.t poison, align 8, !absolute_symbol !0
@llvm.amdgcn.kernel.k2.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k2.lds.t poison, align 8, !absolute_symbol !0

@llvm.amdgcn.lds.offset.table = internal addrspace(4) constant [3 x [3 x i32]] [
  [3 x i32] [i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds to i32), i32 poison, i32 ptrtoint (ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.k0.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds, i32 0, i32 1) to i32)],
  [3 x i32] [i32 ptrtoint (ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.k1.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds, i32 0, i32 1) to i32), i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds to i32), i32 poison],
  [3 x i32] [i32 poison, i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.k2.lds to i32), i32 poison]
]

define internal void @set_a() noinline {
  %id = call i32 @llvm.amdgcn.lds.kernel.id()
  %entry = getelementptr inbounds [3 x [3 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 0
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = inttoptr i32 %offset to ptr addrspace(3)
  store volatile i32 1, ptr addrspace(3) %at, align 4
  ret void
}

define internal void @set_b() noinline {
  %id = call i32 @llvm.amdgcn.lds.kernel.id()
  %entry = getelementptr inbounds [3 x [3 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 1
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = inttoptr i32 %offset to ptr addrspace(3)
  store volatile i64 2, ptr addrspace(3) %at, align 8
  ret void
}

define internal void @set_c() noinline {
  %id = call i32 @llvm.amdgcn.lds.kernel.id()
  %entry = getelementptr inbounds [3 x [3 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 2
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = inttoptr i32 %offset to ptr addrspace(3)
  store volatile i16 3, ptr addrspace(3) %at, align 4
  ret void
}

define amdgpu_kernel void @k0() "amdgpu-lds-size"="8" !llvm.amdgcn.lds.kernel.id !100 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds) ]
  call void @set_a()
  call void @set_c()
  ret void
}

define amdgpu_kernel void @k1() nounwind "amdgpu-lds-size"="16" !llvm.amdgcn.lds.kernel.id !101 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds) ]
  call void @set_a()
  call void @set_b()
  ret void
}

define amdgpu_kernel void @k2() "amdgpu-lds-size"="8" !llvm.amdgcn.lds.kernel.id !102 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k2.lds) ]
  call void @set_b()
  ret void
}

declare void @llvm.donothing()
declare i32 @llvm.amdgcn.lds.kernel.id()

!0 = !{i32 0, i32 1}
!100 = !{i32 0}
!101 = !{i32 1}
!102 = !{i32 2}
