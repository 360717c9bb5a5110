; Two kernels spell the same constant expression, so LLVM keeps one copy of it. One of them uses it in a phi.
target triple = "amdgcn-amd-amdhsa"

@cells = internal addrspace(3) global [4 x i32] poison, align 4
@mark = internal addrspace(3) global i16 poison, align 2
@spare = internal addrspace(3) global [8 x i32] poison, align 4
@llvm.used = appending global [2 x ptr] [ptr addrspacecast (ptr addrspace(3) @cells to ptr), ptr addrspacecast (ptr addrspace(3) @mark to ptr)], section "llvm.metadata"

define amdgpu_kernel void @left() #0 {
  store volatile i16 1, ptr addrspace(3) @mark
  store volatile i32 2, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @cells, i32 1)
  ret void
}

define amdgpu_kernel void @right(i1 %which) #0 {
entry:
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %at = phi ptr addrspace(3) [ getelementptr (i32, ptr addrspace(3) @cells, i32 1), %entry ], [ @spare, %other ]
  store volatile i32 3, ptr addrspace(3) %at
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
