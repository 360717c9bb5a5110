; shared.ll under `hybrid`. a and b tie on kernels, so the smaller, a, is the root. b goes to the table, and c to k0.
; Code on the way to the table no longer promises to do without the kernel id.
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.module.lds.t = type <{ i32 }>
%llvm.amdgcn.kernel.k0.lds.t = type <{ i16 }>
%llvm.amdgcn.kernel.k1.lds.t = type <{ i64 }>
%llvm.amdgcn.kernel.k2.lds.t = type <{ i64 }>

@llvm.amdgcn.module.lds = internal addrspace(3) global %llvm.amdgcn.module.lds.t poison, align 4, !absolute_symbol !0
@llvm.amdgcn.kernel.k0.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k0.lds.t poison, align 2, !absolute_symbol !4
@llvm.amdgcn.kernel.k1.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k1.lds.t poison, align 8, !absolute_symbol !8
@llvm.amdgcn.kernel.k2.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k2.lds.t poison, align 8, !absolute_symbol !0

@llvm.amdgcn.lds.offset.table = internal addrspace(4) constant [2 x [1 x i32]] [
  [1 x i32] [i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds to i32)],
  [1 x i32] [i32 ptrtoint (ptr addrspace(3) @llvm.amdgcn.kernel.k2.lds to i32)]
]

define internal void @set_a() noinline {
  store volatile i32 1, ptr addrspace(3) @llvm.amdgcn.module.lds, align 4
  ret void
}

define internal void @set_b() noinline {
  %id = call i32 @llvm.amdgcn.lds.kernel.id()
  %entry = getelementptr inbounds [2 x [1 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 0
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = inttoptr i32 %offset to ptr addrspace(3)
  store volatile i64 2, ptr addrspace(3) %at, align 8
  ret void
}

define internal void @set_c() noinline {
  store volatile i16 3, ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds, align 2
  ret void
}

define amdgpu_kernel void @k0() "amdgpu-lds-size"="6" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds) ]
  call void @set_a()
  call void @set_c()
  ret void
}

define amdgpu_kernel void @k1() nounwind "amdgpu-lds-size"="16" !llvm.amdgcn.lds.kernel.id !100 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds) ]
  call void @set_a()
  call void @set_b()
  ret void
}

define amdgpu_kernel void @k2() "amdgpu-lds-size"="8" !llvm.amdgcn.lds.kernel.id !101 {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k2.lds) ]
  call void @set_b()
  ret void
}

declare void @llvm.donothing()
declare i32 @llvm.amdgcn.lds.kernel.id()

!0 = !{i32 0, i32 1}
!4 = !{i32 4, i32 5}
!8 = !{i32 8, i32 9}
!100 = !{i32 0}
!101 = !{i32 1}
