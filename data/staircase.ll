; Kernels on either side of a stair, and one that takes most of its LDS at launch.
target triple = "amdgcn-amd-amdhsa"

@exact = internal addrspace(3) global [4096 x float] poison, align 16
@count = internal addrspace(3) global i32 poison, align 4
@odd = internal addrspace(3) global [3275 x float] poison, align 16
@pool = external addrspace(3) global [0 x double], align 8

define amdgpu_kernel void @on_the_edge() #0 {
  store volatile float 1.0, ptr addrspace(3) @exact
  ret void
}

define amdgpu_kernel void @just_over() #0 {
  store volatile float 1.0, ptr addrspace(3) @exact
  store volatile i32 2, ptr addrspace(3) @count
  ret void
}

define amdgpu_kernel void @rounded() #0 {
  store volatile float 3.0, ptr addrspace(3) @odd
  ret void
}

define amdgpu_kernel void @pooled() #0 {
  store volatile i32 4, ptr addrspace(3) @count
  store volatile double 5.0, ptr addrspace(3) @pool
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
