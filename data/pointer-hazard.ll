; Two kernels share a helper. One of them calls it before its alloca. A third kernel needs no LDS at all.
target triple = "amdgcn-amd-amdhsa"

@buffer = internal addrspace(3) global [16 x i32] poison, align 4

define internal void @fill() noinline {
  store volatile i32 1, ptr addrspace(3) @buffer
  ret void
}

define amdgpu_kernel void @hasty() #0 {
  call void @fill()
  %local = alloca i32, align 4, addrspace(5)
  store volatile i32 2, ptr addrspace(5) %local
  ret void
}

define amdgpu_kernel void @tidy() #0 {
  %local = alloca i32, align 4, addrspace(5)
  store volatile i32 3, ptr addrspace(5) %local
  call void @fill()
  ret void
}

define amdgpu_kernel void @idle() #0 {
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
