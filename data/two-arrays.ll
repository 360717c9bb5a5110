; The smallest program on which LLVM's order loses: the larger array leaves a hole, and the smaller one would not.
target triple = "amdgcn-amd-amdhsa"

@nine = internal addrspace(3) global [9 x float] poison, align 4
@eight = internal addrspace(3) global [8 x float] poison, align 4

define amdgpu_kernel void @both() #0 {
  store volatile float 1.0, ptr addrspace(3) @nine
  store volatile float 2.0, ptr addrspace(3) @eight
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
