; Four ways to a variable: by name, down a recursive call, through a pointer, and through a trap.
target triple = "amdgcn-amd-amdhsa"

@own = internal addrspace(3) global [16 x i8] poison, align 16
@stack = internal addrspace(3) global [32 x i8] poison, align 16
@filter = internal addrspace(3) global [64 x i8] poison, align 16
@callback = addrspace(1) global ptr @smooth

define internal void @walk(i32 %depth) noinline {
  store volatile i32 %depth, ptr addrspace(3) @stack
  %done = icmp eq i32 %depth, 0
  br i1 %done, label %leave, label %deeper
deeper:
  %next = sub i32 %depth, 1
  call void @walk(i32 %next)
  br label %leave
leave:
  ret void
}

define internal void @smooth() noinline {
  store volatile i32 1, ptr addrspace(3) @filter
  ret void
}

define amdgpu_kernel void @plain() #0 {
  store volatile i32 1, ptr addrspace(3) @own
  ret void
}

define amdgpu_kernel void @search() #0 {
  store volatile i32 2, ptr addrspace(3) @own
  call void @walk(i32 3)
  ret void
}

define amdgpu_kernel void @dispatch() #0 {
  %target = load ptr, ptr addrspace(1) @callback
  call void %target()
  ret void
}

define amdgpu_kernel void @asserts(i1 %broken) #0 {
  br i1 %broken, label %stop, label %leave
stop:
  call void @llvm.trap()
  unreachable
leave:
  ret void
}

declare void @llvm.trap()

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx90a" }
