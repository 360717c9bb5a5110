; The input of the `kernel` strategy: no two kernels reach the same variable.
target triple = "amdgcn-amd-amdhsa"

@a = internal addrspace(3) global i32 poison, align 4
@b = internal addrspace(3) global i64 poison, align 8
@c = internal addrspace(3) global i16 poison, align 2

define internal void @set_a() noinline {
  store volatile i32 1, ptr addrspace(3) @a, align 4
  ret void
}

define internal void @set_b() noinline "amdgpu-no-lds-kernel-id" {
  store volatile i64 2, ptr addrspace(3) @b, align 8
  ret void
}

define internal void @set_c() noinline {
  store volatile i16 3, ptr addrspace(3) @c, align 2
  ret void
}

define amdgpu_kernel void @k0() {
  call void @set_a()
  call void @set_c()
  ret void
}

define amdgpu_kernel void @k1() {
  call void @set_b()
  ret void
}
