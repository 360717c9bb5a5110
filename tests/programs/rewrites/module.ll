; shared.ll under `module`. Every kernel takes b at 0, a at 8 and c at 12, and each store gets its offset's alignment.
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.module.lds.t = type <{ i64, i32, i16, [2 x i8] }>

@llvm.amdgcn.module.lds = internal addrspace(3) global %llvm.amdgcn.module.lds.t poison, align 8, !absolute_symbol !0

define internal void @set_a() noinline {
  store volatile i32 1, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 1), align 8
  ret void
}

define internal void @set_b() noinline "amdgpu-no-lds-kernel-id" {
  store volatile i64 2, ptr addrspace(3) @llvm.amdgcn.module.lds, align 8
  ret void
}

define internal void @set_c() noinline {
  store volatile i16 3, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 2), align 4
  ret void
}

define amdgpu_kernel void @k0() "amdgpu-lds-size"="16" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @set_a()
  call void @set_c()
  ret void
}

define amdgpu_kernel void @k1() nounwind "amdgpu-no-lds-kernel-id" "amdgpu-lds-size"="16" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @set_a()
  call void @set_b()
  ret void
}

define amdgpu_kernel void @k2() "amdgpu-lds-size"="16" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.module.lds) ]
  call void @set_b()
  ret void
}

declare void @llvm.donothing()

!0 = !{i32 0, i32 1}
