; apart.ll under `kernel`. Each function names a member of the one kernel that calls it.
; k0's 6 bytes are rounded up to the alignment of i32.
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.kernel.k0.lds.t = type <{ i32, i16, [2 x i8] }>
%llvm.amdgcn.kernel.k1.lds.t = type <{ i64 }>

@llvm.amdgcn.kernel.k0.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k0.lds.t poison, align 4, !absolute_symbol !0
@llvm.amdgcn.kernel.k1.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k1.lds.t poison, align 8, !absolute_symbol !0

define internal void @set_a() noinline {
  store volatile i32 1, ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds, align 4
  ret void
}

define internal void @set_b() noinline "amdgpu-no-lds-kernel-id" {
  store volatile i64 2, ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds, align 8
  ret void
}

define internal void @set_c() noinline {
  store volatile i16 3, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.k0.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds, i32 0, i32 1), align 4
  ret void
}

define amdgpu_kernel void @k0() "amdgpu-lds-size"="8" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds) ]
  call void @set_a()
  call void @set_c()
  ret void
}

define amdgpu_kernel void @k1() "amdgpu-lds-size"="8" {
  call void @llvm.donothing() [ "ExplicitUse"(ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds) ]
  call void @set_b()
  ret void
}

declare void @llvm.donothing()

!0 = !{i32 0, i32 1}
