; Every kernel reaches @status, two reach @pairs, and one reaches @notes. LLVM 21 and 22 disagree on @pairs.
target triple = "amdgcn-amd-amdhsa"

@status = internal addrspace(3) global [4 x i32] poison, align 16
@pairs = internal addrspace(3) global [24 x i32] poison, align 16
@notes = internal addrspace(3) global [8 x i32] poison, align 16

define internal void @report() noinline {
  store volatile i32 1, ptr addrspace(3) @status
  ret void
}

define internal void @exchange() noinline {
  store volatile i32 2, ptr addrspace(3) @pairs
  ret void
}

define internal void @annotate() noinline {
  store volatile i32 3, ptr addrspace(3) @notes
  ret void
}

define amdgpu_kernel void @merge() #0 {
  call void @report()
  call void @exchange()
  ret void
}

define amdgpu_kernel void @split() #0 {
  call void @report()
  call void @exchange()
  ret void
}

define amdgpu_kernel void @watch() #0 {
  call void @report()
  call void @annotate()
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
