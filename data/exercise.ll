; The program behind the seeded exercises, which resize its variables and cut its calls.
target triple = "amdgcn-amd-amdhsa"

@marks = internal addrspace(3) global [1 x i8] poison, align 1
@ranks = internal addrspace(3) global [1 x i16] poison, align 2
@counts = internal addrspace(3) global [1 x i32] poison, align 4
@means = internal addrspace(3) global [1 x i64] poison, align 8
@flags = internal addrspace(3) global [1 x i8] poison, align 1
@keys = internal addrspace(3) global [1 x i16] poison, align 2
@sums = internal addrspace(3) global [1 x i32] poison, align 4

define internal void @use_marks() noinline {
  store volatile i8 1, ptr addrspace(3) @marks
  ret void
}

define internal void @use_ranks() noinline {
  store volatile i16 1, ptr addrspace(3) @ranks
  ret void
}

define internal void @use_counts() noinline {
  store volatile i32 1, ptr addrspace(3) @counts
  ret void
}

define internal void @use_means() noinline {
  store volatile i64 1, ptr addrspace(3) @means
  ret void
}

define amdgpu_kernel void @k0() #0 {
  call void @use_marks()
  call void @use_ranks()
  call void @use_counts()
  call void @use_means()
  store volatile i8 1, ptr addrspace(3) @flags
  ret void
}

define amdgpu_kernel void @k1() #0 {
  call void @use_marks()
  call void @use_ranks()
  call void @use_counts()
  call void @use_means()
  store volatile i16 1, ptr addrspace(3) @keys
  ret void
}

define amdgpu_kernel void @k2() #0 {
  call void @use_marks()
  call void @use_ranks()
  call void @use_counts()
  call void @use_means()
  store volatile i32 1, ptr addrspace(3) @sums
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
