// Cooperative groups: the grid, the workgroup, and tiles of a wave.
#pragma once
#pragma clang system_header
#include "device_functions.h"

namespace cooperative_groups {
struct thread_group {
  unsigned rank, threads;
  bool in_one_wave;
  LDSVIZ_DEVICE unsigned thread_rank() const { return rank; }
  LDSVIZ_DEVICE unsigned size() const { return threads; }
  LDSVIZ_DEVICE unsigned num_threads() const { return threads; }
  LDSVIZ_DEVICE bool is_valid() const { return true; }
  LDSVIZ_DEVICE void sync() const { in_one_wave ? __syncwarp() : __syncthreads(); }
};

struct grid_group : thread_group {
  LDSVIZ_DEVICE grid_group()
      : thread_group{((blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x) * ldsviz::group_size() + ldsviz::thread_rank(),
                     gridDim.x * gridDim.y * gridDim.z * ldsviz::group_size(), false} {}
};

struct thread_block : thread_group {
  LDSVIZ_DEVICE thread_block() : thread_group{ldsviz::thread_rank(), ldsviz::group_size(), false} {}
  static LDSVIZ_DEVICE dim3 group_index() { return blockIdx; }
  static LDSVIZ_DEVICE dim3 thread_index() { return threadIdx; }
  static LDSVIZ_DEVICE dim3 group_dim() { return blockDim; }
  static LDSVIZ_DEVICE void sync() { __syncthreads(); }
};

struct coalesced_group : thread_group {
  LDSVIZ_DEVICE coalesced_group(unsigned rank, unsigned threads) : thread_group{rank, threads, true} {}
  LDSVIZ_DEVICE unsigned meta_group_rank() const { return ldsviz::thread_rank() / threads; }
  LDSVIZ_DEVICE unsigned meta_group_size() const { return ldsviz::group_size() / threads; }
  LDSVIZ_DEVICE unsigned long long ballot(int vote) const { return __ballot(vote); }
  LDSVIZ_DEVICE int any(int vote) const { return __any(vote); }
  LDSVIZ_DEVICE int all(int vote) const { return __all(vote); }
#define LDSVIZ_IN_GROUP(name) \
  template <class Value> LDSVIZ_DEVICE Value name(Value value, int by) const { return __##name(value, by, threads); }
  LDSVIZ_IN_GROUP(shfl) LDSVIZ_IN_GROUP(shfl_up) LDSVIZ_IN_GROUP(shfl_down) LDSVIZ_IN_GROUP(shfl_xor)
};

template <unsigned width, class Parent = void> struct thread_block_tile : coalesced_group {
  LDSVIZ_DEVICE thread_block_tile(const thread_group &parent) : coalesced_group(parent.rank % width, width) {}
  static LDSVIZ_DEVICE constexpr unsigned size() { return width; }
};

LDSVIZ_DEVICE grid_group this_grid() { return {}; }
LDSVIZ_DEVICE thread_block this_thread_block() { return {}; }
LDSVIZ_DEVICE coalesced_group coalesced_threads() { return {__popcll(__activemask() & __lanemask_lt()), __popcll(__activemask())}; }
LDSVIZ_DEVICE coalesced_group tiled_partition(const thread_group &parent, unsigned width) { return {parent.rank % width, width}; }
template <unsigned width, class Parent> LDSVIZ_DEVICE thread_block_tile<width, Parent> tiled_partition(const Parent &parent) { return parent; }
template <class Group> LDSVIZ_DEVICE void sync(const Group &group) { group.sync(); }
template <class Group> LDSVIZ_DEVICE unsigned thread_rank(const Group &group) { return group.thread_rank(); }
template <class Group> LDSVIZ_DEVICE unsigned group_size(const Group &group) { return group.size(); }
}
