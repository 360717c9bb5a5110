; shared.ll under LLVM 16's `pointer`. The module struct holds pointers to a and b, and c, which is no larger than one.
; Lane 0 of each wave sets the pointers that its kernel needs.
target triple = "amdgcn-amd-amdhsa"

%llvm.amdgcn.module.lds.t = type <{ i16, i16, i16 }>
%llvm.amdgcn.kernel.k0.lds.t = type <{ i32 }>
%llvm.amdgcn.kernel.k1.lds.t = type <{ i64, i32, [4 x i8] }>
%llvm.amdgcn.kernel.k2.lds.t = type <{ i64 }>

@llvm.amdgcn.module.lds = internal addrspace(3) global %llvm.amdgcn.module.lds.t poison, align 2, !absolute_symbol !0
@llvm.amdgcn.kernel.k0.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k0.lds.t poison, align 4, !absolute_symbol !8
@llvm.amdgcn.kernel.k1.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k1.lds.t poison, align 8, !absolute_symbol !8
@llvm.amdgcn.kernel.k2.lds = internal addrspace(3) global %llvm.amdgcn.kernel.k2.lds.t poison, align 8, !absolute_symbol !8

define internal void @set_a() noinline {
  %short = load i16, ptr addrspace(3) @llvm.amdgcn.module.lds, align 2
  %at = inttoptr i16 %short to ptr addrspace(3)
  store volatile i32 1, ptr addrspace(3) %at, align 4
  ret void
}

define internal void @set_b() noinline "amdgpu-no-lds-kernel-id" {
  %short = load i16, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 1), align 2
  %at = inttoptr i16 %short to ptr addrspace(3)
  store volatile i64 2, ptr addrspace(3) %at, align 8
  ret void
}

define internal void @set_c() noinline {
  store volatile i16 3, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 2), align 2
  ret void
}

define amdgpu_kernel void @k0() "amdgpu-lds-size"="12" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %set, label %ready
set:
  %a = ptrtoint ptr addrspace(3) @llvm.amdgcn.kernel.k0.lds to i16
  store i16 %a, ptr addrspace(3) @llvm.amdgcn.module.lds, align 2
  br label %ready
ready:
  call void @llvm.amdgcn.wave.barrier()
  call void @set_a()
  call void @set_c()
  ret void
}

define amdgpu_kernel void @k1() nounwind "amdgpu-no-lds-kernel-id" "amdgpu-lds-size"="24" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %set, label %ready
set:
  %a = ptrtoint ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.kernel.k1.lds.t, ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds, i32 0, i32 1) to i16
  store i16 %a, ptr addrspace(3) @llvm.amdgcn.module.lds, align 2
  %b = ptrtoint ptr addrspace(3) @llvm.amdgcn.kernel.k1.lds to i16
  store i16 %b, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 1), align 2
  br label %ready
ready:
  call void @llvm.amdgcn.wave.barrier()
  call void @set_a()
  call void @set_b()
  ret void
}

define amdgpu_kernel void @k2() "amdgpu-lds-size"="16" {
  %lane = call i32 @llvm.amdgcn.mbcnt.lo(i32 -1, i32 0)
  %first = icmp eq i32 %lane, 0
  br i1 %first, label %set, label %ready
set:
  %b = ptrtoint ptr addrspace(3) @llvm.amdgcn.kernel.k2.lds to i16
  store i16 %b, ptr addrspace(3) getelementptr inbounds (%llvm.amdgcn.module.lds.t, ptr addrspace(3) @llvm.amdgcn.module.lds, i32 0, i32 1), align 2
  br label %ready
ready:
  call void @llvm.amdgcn.wave.barrier()
  call void @set_b()
  ret void
}

declare i32 @llvm.amdgcn.mbcnt.lo(i32, i32)
declare void @llvm.amdgcn.wave.barrier()

!0 = !{i32 0, i32 1}
!8 = !{i32 8, i32 9}
