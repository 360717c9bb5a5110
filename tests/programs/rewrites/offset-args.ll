; shared.ll under `offset-args`: the frames of `table`, but the base and the kernel's number are arguments.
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

define internal void @set_a(ptr addrspace(3) %base, i32 %id) noinline {
  %entry = getelementptr inbounds [3 x [3 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 0
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = getelementptr i8, ptr addrspace(3) %base, i32 %offset
  store volatile i32 1, ptr addrspace(3) %at, align 4
  ret void
}

define internal void @set_b(ptr addrspace(3) %base, i32 %id) noinline "amdgpu-no-lds-kernel-id" {
  %entry = getelementptr inbounds [3 x [3 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 1
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = getelementptr i8, ptr addrspace(3) %base, i32 %offset
  store volatile i64 2, ptr addrspace(3) %at, align 8
  ret void
}

define internal void @set_c(ptr addrspace(3) %base, i32 %id) noinline {
  %entry = getelementptr inbounds [3 x [3 x i32]], ptr addrspace(4) @llvm.amdgcn.lds.offset.table, i32 0, i32 %id, i32 2
  %offset = load i32, ptr addrspace(4) %entry, align 4
  %at = getelementptr i8, ptr addrspace(3) %base, i32 %offset
  store volatile i16 3, ptr addrspace(3) %at, align 4
  ret void
}

define amdgpu_kernel void @k0() "amdgpu-lds-size"="8" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds) ]
  call void @set_a(ptr addrspace(3) null, i32 0)
  call void @set_c(ptr addrspace(3) null, i32 0)
  ret void
}

define amdgpu_kernel void @k1() nounwind "amdgpu-no-lds-kernel-id" "amdgpu-lds-size"="16" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds) ]
  call void @set_a(ptr addrspace(3) null, i32 1)
  call void @set_b(ptr addrspace(3) null, i32 1)
  ret void
}

define amdgpu_kernel void @k2() "amdgpu-lds-size"="8" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k2.lds) ]
  call void @set_b(ptr addrspace(3) null, i32 2)
  ret void
}

declare void @llvm.donothing()

!0 = !{i32 0, i32 1}
