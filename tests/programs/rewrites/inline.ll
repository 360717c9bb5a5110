; shared.ll under `inline`. No function is left, and each kernel places its own copies, the last used first.
target triple = "amdgcn-amd-amdhsa"

%k0.a.t = type <{ i32 }>
%k0.c.t = type <{ i16 }>
%k1.a.t = type <{ i32 }>
%k1.b.t = type <{ i64 }>
%k2.b.t = type <{ i64 }>

@k0.a = internal addrspace(3) global %k0.a.t poison, align 4, !absolute_symbol !4
@k0.c = internal addrspace(3) global %k0.c.t poison, align 2, !absolute_symbol !0
@k1.a = internal addrspace(3) global %k1.a.t poison, align 4, !absolute_symbol !8
@k1.b = internal addrspace(3) global %k1.b.t poison, align 8, !absolute_symbol !0
@k2.b = internal addrspace(3) global %k2.b.t poison, align 8, !absolute_symbol !0

define amdgpu_kernel void @k0() "amdgpu-lds-size"="8" {
  store volatile i32 1, ptr addrspace(3) @k0.a, align 4
  store volatile i16 3, ptr addrspace(3) @k0.c, align 2
  ret void
}

define amdgpu_kernel void @k1() nounwind "amdgpu-no-lds-kernel-id" "amdgpu-lds-size"="12" {
  store volatile i32 1, ptr addrspace(3) @k1.a, align 4
  store volatile i64 2, ptr addrspace(3) @k1.b, align 8
  ret void
}

define amdgpu_kernel void @k2() "amdgpu-lds-size"="8" {
  store volatile i64 2, ptr addrspace(3) @k2.b, align 8
  ret void
}

!0 = !{i32 0, i32 1}
!4 = !{i32 4, i32 5}
!8 = !{i32 8, i32 9}
