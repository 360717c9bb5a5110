; LDS addresses in every awkward place. Each kernel writes distinct values, and functions read them back into @out.
target triple = "amdgcn-amd-amdhsa"

%two = type { ptr addrspace(3), i32 }
@out = addrspace(1) global i32 0
@a = internal addrspace(3) global [3 x i32] poison, align 4
@b = internal addrspace(3) global i32 poison, align 4
@"c d" = internal addrspace(3) global [5 x i32] poison, align 4
@0 = internal addrspace(3) global [2 x i32] poison, align 4
@kept = internal addrspace(3) global i32 poison, align 4
@pool = external addrspace(3) global [0 x i32], align 8
@llvm.compiler.used = appending addrspace(1) global [2 x ptr] [ptr addrspacecast (ptr addrspace(3) @kept to ptr), ptr addrspacecast (ptr addrspace(1) @out to ptr)], section "llvm.metadata"
@short = internal alias void (i32), ptr @by_phi

define internal void @show(ptr addrspace(3) %at) noinline {
  %value = load i32, ptr addrspace(3) %at
  store volatile i32 %value, ptr addrspace(1) @out
  ret void
}

define internal void @by_phi(i32 %0) noinline {
  switch i32 %0, label %2 [ i32 1, label %3
                            i32 2, label %3 ]
2:
  br label %3
3:
  %4 = phi ptr addrspace(3) [ getelementptr (i32, ptr addrspace(3) @a, i32 2), %1 ], [ getelementptr (i32, ptr addrspace(3) @a, i32 2), %1 ], [ @b, %2 ]
  call void @show(ptr addrspace(3) %4)
  ret void
}

define internal void @by_aggregate() noinline {
  %p = extractvalue %two { ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @"c d", i32 4), i32 7 }, 0
  call void @show(ptr addrspace(3) %p)
  %q = extractelement <2 x ptr addrspace(3)> <ptr addrspace(3) @b, ptr addrspace(3) @0>, i32 1
  call void @show(ptr addrspace(3) %q)
  %r = extractvalue [2 x ptr addrspace(3)] [ptr addrspace(3) @kept, ptr addrspace(3) null], 0
  call void @show(ptr addrspace(3) %r)
  ret void
}

define internal void @by_flat(i32 %n, ...) noinline {
  %value = load i32, ptr inttoptr (i64 add (i64 ptrtoint (ptr addrspacecast (ptr addrspace(3) @a to ptr) to i64), i64 4) to ptr)
  store volatile i32 %value, ptr addrspace(1) @out
  call void @show(ptr addrspace(3) @pool)
  ret void
}

define amdgpu_kernel void @first() {
  br label %1
1:
  %at = phi ptr addrspace(3) [ getelementptr (i32, ptr addrspace(3) @a, i32 2), %0 ]
  store i32 11, ptr addrspace(3) %at
  store i32 12, ptr addrspace(3) @b
  store i32 13, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @a, i32 1)
  store i32 14, ptr addrspace(3) @pool
  call void @by_phi(i32 2)
  call void @short(i32 0)
  call void (i32, ...) @by_flat(i32 1, i32 2)
  ret void
}

define amdgpu_kernel void @second() {
  store i32 21, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @"c d", i32 4)
  store i32 22, ptr addrspace(3) @0
  store i32 23, ptr addrspace(3) @kept
  store i32 24, ptr addrspace(3) @b
  call void @by_aggregate()
  call void @by_phi(i32 5)
  ret void
}
