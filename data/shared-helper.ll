; Three kernels and two helpers. Small enough to add up by hand.
target triple = "amdgcn-amd-amdhsa"

@tile = internal addrspace(3) global [16 x float] poison, align 4
@flag = internal addrspace(3) global i8 poison, align 1
@sums = internal addrspace(3) global [5 x i32] poison, align 4
@bins = internal addrspace(3) global [12 x i32] poison, align 4

define internal void @stage() noinline {
  store volatile float 1.0, ptr addrspace(3) @tile
  ret void
}

define internal void @total() noinline {
  store volatile i32 2, ptr addrspace(3) @sums
  ret void
}

define amdgpu_kernel void @k0() #0 {
  call void @stage()
  store volatile i8 1, ptr addrspace(3) @flag
  ret void
}

define amdgpu_kernel void @k1() #0 {
  call void @stage()
  call void @total()
  ret void
}

define amdgpu_kernel void @k2() #0 {
  call void @total()
  store volatile i32 3, ptr addrspace(3) @bins
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
