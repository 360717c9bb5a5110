; Work-items pass values through LDS that only functions name. Each kernel's argument is its last work-item's number.
target triple = "amdgcn-amd-amdhsa"

@out = addrspace(1) global i32 0
@cells = internal addrspace(3) global [65 x i32] poison, align 4
@spare = internal addrspace(3) global [70 x i32] poison, align 16

declare i32 @llvm.amdgcn.workitem.id.x()
declare void @llvm.amdgcn.s.barrier()

define internal void @exchange(i32 %value, i32 %from) noinline "amdgpu-no-lds-kernel-id" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %mine = getelementptr [65 x i32], ptr addrspace(3) @cells, i32 0, i32 %id
  store i32 %value, ptr addrspace(3) %mine
  call void @llvm.amdgcn.s.barrier()
  %theirs = getelementptr [65 x i32], ptr addrspace(3) @cells, i32 0, i32 %from
  %result = load i32, ptr addrspace(3) %theirs
  store volatile i32 %result, ptr addrspace(1) @out
  ret void
}

define amdgpu_kernel void @reverse(i32 %last) "amdgpu-no-lds-kernel-id" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %opposite = sub i32 %last, %id
  call void @exchange(i32 %id, i32 %opposite)
  ret void
}

define amdgpu_kernel void @broadcast(i32 %last) "amdgpu-no-lds-kernel-id" {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr [70 x i32], ptr addrspace(3) @spare, i32 0, i32 %id
  store i32 100, ptr addrspace(3) %slot
  %base = load i32, ptr addrspace(3) %slot
  %value = add i32 %base, %id
  call void @exchange(i32 %value, i32 %last)
  ret void
}
