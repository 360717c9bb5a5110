; One kernel whose variables pack badly in file order, and not as well as they could in LLVM's.
target triple = "amdgcn-amd-amdhsa"

@flag = internal addrspace(3) global i8 poison, align 1
@row = internal addrspace(3) global [9 x i32] poison, align 4
@mean = internal addrspace(3) global double poison, align 8
@quad = internal addrspace(3) global [4 x float] poison, align 4
@rgb = internal addrspace(3) global [3 x float] poison, align 4

define amdgpu_kernel void @pack(<4 x float> %colour) #0 {
  store volatile i8 1, ptr addrspace(3) @flag, align 1
  store volatile <2 x i32> <i32 2, i32 3>, ptr addrspace(3) @row, align 4
  store volatile double 4.0, ptr addrspace(3) @mean, align 8
  store volatile <4 x float> %colour, ptr addrspace(3) @quad, align 4
  store volatile float 5.0, ptr addrspace(3) @rgb, align 4
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
