// Stands in for the few device-library calls that nearly every OpenCL kernel makes, so that they are not external.
#define LDSVIZ_PICK(axis, builtin) ((size_t)((axis) == 2 ? builtin##_z() : (axis) == 1 ? builtin##_y() : builtin##_x()))
#define get_local_id(axis) LDSVIZ_PICK(axis, __builtin_amdgcn_workitem_id)
#define get_group_id(axis) LDSVIZ_PICK(axis, __builtin_amdgcn_workgroup_id)
#define get_local_size(axis) LDSVIZ_PICK(axis, __builtin_amdgcn_workgroup_size)
#define get_global_size(axis) LDSVIZ_PICK(axis, __builtin_amdgcn_grid_size)
#define get_global_id(axis) (get_group_id(axis) * get_local_size(axis) + get_local_id(axis))
#define get_num_groups(axis) ((get_global_size(axis) + get_local_size(axis) - 1) / get_local_size(axis))
// Only a barrier with the local flag orders LDS.
#define LDSVIZ_FENCE(flags) ((flags) & CLK_LOCAL_MEM_FENCE ? __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup") : (void)0)
#define barrier(flags) (LDSVIZ_FENCE(flags), __builtin_amdgcn_s_barrier(), LDSVIZ_FENCE(flags))
#include "opencl_functions.h"
