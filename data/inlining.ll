; A helper that uses LDS and is called three times, and one that uses GDS.
target triple = "amdgcn-amd-amdhsa"

@window = internal addrspace(3) global [16 x i32] poison, align 4
@ticket = internal addrspace(2) global i32 poison, align 4

define internal i32 @swap(i32 %value) noinline {
  %lane = and i32 %value, 15
  %slot = getelementptr i32, ptr addrspace(3) @window, i32 %lane
  %old = load volatile i32, ptr addrspace(3) %slot
  store volatile i32 %value, ptr addrspace(3) %slot
  ret i32 %old
}

define internal void @take_ticket() noinline {
  %old = atomicrmw add ptr addrspace(2) @ticket, i32 1 monotonic
  ret void
}

define amdgpu_kernel void @twice(i32 %x) #0 {
  %a = call i32 @swap(i32 %x)
  %b = call i32 @swap(i32 %a)
  ret void
}

define amdgpu_kernel void @once(i32 %x) #0 {
  %a = call i32 @swap(i32 %x)
  ret void
}

define amdgpu_kernel void @queue() #0 {
  call void @take_ticket()
  ret void
}

attributes #0 = { "amdgpu-flat-work-group-size"="256,256" "target-cpu"="gfx900" }
