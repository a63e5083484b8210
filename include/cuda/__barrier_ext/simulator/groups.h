//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_SIMULATOR_GROUPS_H
#define _CUDA___BARRIER_EXT_SIMULATOR_GROUPS_H

// Cooperative groups. Under a plain C++ compiler, the toolkit's header is empty.

#include <cuda/__barrier_ext/simulator/intrinsics.h>
#include <cuda/__barrier_ext/simulator/machine.h>
#include <cuda/__barrier_ext/simulator/warp_intrinsics.h>

namespace cooperative_groups
{
inline namespace __v1
{
//! Some lanes of one warp, some whole warps, or the block.
class thread_group
{
protected:
  unsigned __rank_;
  unsigned __size_;
  unsigned __lanes_; //!< 0 for the block.

public:
  thread_group(unsigned __rank, unsigned __size, unsigned __lanes) noexcept
      : __rank_(__rank)
      , __size_(__size)
      , __lanes_(__lanes)
  {}

  //! The calling thread's part of `__size` consecutive threads of the block.
  [[nodiscard]] static thread_group __tile(unsigned __size) noexcept
  {
    const unsigned __rank = __simulator::__thread_rank() % __size;
    return {__rank, __size, __size >= 32 ? ~0u : ((1u << __size) - 1) << (__simulator::__lane() - __rank)};
  }

  // clang-format off
  [[nodiscard]] unsigned thread_rank() const noexcept { return __rank_; }
  [[nodiscard]] unsigned size() const noexcept { return __size_; }
  [[nodiscard]] unsigned num_threads() const noexcept { return __size_; }
  // clang-format on

  void sync() const noexcept
  {
    if (__lanes_ == 0)
    {
      ::__syncthreads();
    }
    else if (__size_ > 32)
    {
      __simulator::__sync_warps((__simulator::__thread_rank() - __rank_) / 32, __size_ / 32);
    }
    else
    {
      ::__syncwarp(__lanes_);
    }
  }
};

class thread_block : public thread_group
{
public:
  thread_block() noexcept
      : thread_group(thread_rank(), size(), 0)
  {}

  // clang-format off
  static void sync() noexcept { ::__syncthreads(); }
  [[nodiscard]] static unsigned thread_rank() noexcept { return __simulator::__thread_rank(); }
  [[nodiscard]] static unsigned size() noexcept { return __simulator::__volume(blockDim); }
  [[nodiscard]] static unsigned num_threads() noexcept { return size(); }
  [[nodiscard]] static ::dim3 group_index() noexcept { return blockIdx; }
  [[nodiscard]] static ::dim3 thread_index() noexcept { return threadIdx; }
  [[nodiscard]] static ::dim3 dim_threads() noexcept { return blockDim; }
  [[nodiscard]] static ::dim3 group_dim() noexcept { return blockDim; }
  // clang-format on
};

//! A group with shuffles and votes, in which lanes go by their ranks.
class __lane_group : public thread_group
{
  //! The bits of the members, moved down to their ranks.
  [[nodiscard]] unsigned __by_rank(unsigned __lanes) const noexcept
  {
    unsigned __ranks = 0;
    for (unsigned __rank = 0; __rank < __size_; ++__rank)
    {
      __ranks |= (__lanes >> __lane_of(__rank) & 1) << __rank;
    }
    return __ranks;
  }

  [[nodiscard]] unsigned __lane_of(unsigned __rank) const noexcept
  {
    unsigned __rest = __mask();
    for (; __rank != 0; --__rank)
    {
      __rest &= __rest - 1;
    }
    return static_cast<unsigned>(__builtin_ctz(__rest));
  }

public:
  explicit __lane_group(thread_group __group) noexcept
      : thread_group(__group)
  {}

  [[nodiscard]] unsigned __mask() const noexcept
  {
    if (__size_ > 32)
    {
      __simulator::__report("cuda::barrier_ext::simulator: a tile of more than one warp can only sync");
    }
    return __lanes_;
  }

  //! It takes a type of any size, 8 bytes at a time.
  template <class _Tp>
  [[nodiscard]] _Tp shfl(_Tp __value, unsigned __rank) const noexcept
  {
    unsigned long long __words[(sizeof(_Tp) + 7) / 8]{};
    __builtin_memcpy(__words, static_cast<const void*>(&__value), sizeof(_Tp));
    for (unsigned long long& __word : __words)
    {
      __word = __simulator::__shuffle(__mask(), __word, __lane_of(__rank % __size_), true);
    }
    __builtin_memcpy(static_cast<void*>(&__value), __words, sizeof(_Tp));
    return __value;
  }

  template <class _Tp>
  [[nodiscard]] _Tp shfl_up(_Tp __value, unsigned __delta) const noexcept
  {
    return shfl(__value, __rank_ >= __delta ? __rank_ - __delta : __rank_);
  }

  template <class _Tp>
  [[nodiscard]] _Tp shfl_down(_Tp __value, unsigned __delta) const noexcept
  {
    return shfl(__value, __rank_ + __delta < __size_ ? __rank_ + __delta : __rank_);
  }

  template <class _Tp>
  [[nodiscard]] _Tp shfl_xor(_Tp __value, unsigned __bits) const noexcept
  {
    return shfl(__value, __rank_ ^ __bits);
  }

  // clang-format off
  [[nodiscard]] int any(int __predicate) const noexcept { return ::__any_sync(__mask(), __predicate); }
  [[nodiscard]] int all(int __predicate) const noexcept { return ::__all_sync(__mask(), __predicate); }
  [[nodiscard]] unsigned ballot(int __predicate) const noexcept { return __by_rank(::__ballot_sync(__mask(), __predicate)); }
  // clang-format on

  template <class _Tp>
  [[nodiscard]] unsigned match_any(_Tp __value) const noexcept
  {
    return __by_rank(::__match_any_sync(__mask(), __value));
  }

  template <class _Tp>
  [[nodiscard]] unsigned match_all(_Tp __value, int& __predicate) const noexcept
  {
    return __by_rank(::__match_all_sync(__mask(), __value, &__predicate));
  }
};

class coalesced_group : public __lane_group
{
public:
  explicit coalesced_group(unsigned __lanes) noexcept
      : __lane_group({static_cast<unsigned>(__builtin_popcount(__lanes & ((1u << __simulator::__lane()) - 1))),
                      static_cast<unsigned>(__builtin_popcount(__lanes)),
                      __lanes})
  {}
};

template <unsigned _Size, class _Parent = void>
class thread_block_tile : public __lane_group
{
  static_assert(_Size != 0 && _Size <= 512 && (_Size & (_Size - 1)) == 0, "a tile's size is a power of two up to 512");

  unsigned __meta_rank_;
  unsigned __meta_size_;

public:
  thread_block_tile(unsigned __meta_rank, unsigned __meta_size) noexcept
      : __lane_group(thread_group::__tile(_Size))
      , __meta_rank_(__meta_rank)
      , __meta_size_(__meta_size)
  {}

  template <class _Other>
  thread_block_tile(const thread_block_tile<_Size, _Other>& __tile) noexcept
      : thread_block_tile(__tile.meta_group_rank(), __tile.meta_group_size())
  {}

  // clang-format off
  [[nodiscard]] static constexpr unsigned size() noexcept { return _Size; }
  [[nodiscard]] static constexpr unsigned num_threads() noexcept { return _Size; }
  [[nodiscard]] unsigned meta_group_rank() const noexcept { return __meta_rank_; }
  [[nodiscard]] unsigned meta_group_size() const noexcept { return __meta_size_; }
  // clang-format on
};

class cluster_group
{
public:
  struct arrival_token
  {};

  static arrival_token barrier_arrive() noexcept
  {
    __simulator::__arrive_in_cluster(true);
    return {};
  }

  // clang-format off
  static void barrier_wait(arrival_token = {}) noexcept { __simulator::__wait_for_cluster(); }
  static void sync() noexcept { barrier_wait(barrier_arrive()); }
  [[nodiscard]] static ::dim3 dim_blocks() noexcept { return __simulator::__current_shape().__cluster_; }
  [[nodiscard]] static unsigned num_blocks() noexcept { return __simulator::__volume(dim_blocks()); }
  [[nodiscard]] static unsigned block_rank() noexcept { return __simulator::__rank_in_cluster(); }
  [[nodiscard]] static unsigned thread_rank() noexcept { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
  [[nodiscard]] static unsigned num_threads() noexcept { return num_blocks() * thread_block::size(); }
  [[nodiscard]] static unsigned size() noexcept { return num_threads(); }
  [[nodiscard]] static unsigned query_shared_rank(const void* __ptr) noexcept { return ::__cluster_query_shared_rank(__ptr); }
  // clang-format on

  [[nodiscard]] static ::dim3 block_index() noexcept
  {
    return {blockIdx.x % dim_blocks().x, blockIdx.y % dim_blocks().y, blockIdx.z % dim_blocks().z};
  }

  template <class _Tp>
  [[nodiscard]] static _Tp* map_shared_rank(_Tp* __ptr, int __rank) noexcept
  {
    return static_cast<_Tp*>(::__cluster_map_shared_rank(__ptr, static_cast<unsigned>(__rank)));
  }
};

//! It has no `sync`, as the simulator has no cooperative launch.
class grid_group
{
public:
  // clang-format off
  [[nodiscard]] static unsigned long long block_rank() noexcept { return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
  [[nodiscard]] static unsigned long long num_blocks() noexcept { return __simulator::__volume(gridDim); }
  [[nodiscard]] static unsigned long long thread_rank() noexcept { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
  [[nodiscard]] static unsigned long long num_threads() noexcept { return num_blocks() * thread_block::size(); }
  [[nodiscard]] static unsigned long long size() noexcept { return num_threads(); }
  // clang-format on
};

template <unsigned _MostThreads = 1024>
struct block_tile_memory
{};

// clang-format off
inline thread_block this_thread_block() noexcept { return {}; }
template <unsigned _MostThreads> thread_block this_thread_block(block_tile_memory<_MostThreads>&) noexcept { return {}; }
inline cluster_group this_cluster() noexcept { return {}; }
inline grid_group this_grid() noexcept { return {}; }
inline thread_block_tile<1> this_thread() noexcept { return {0, 1}; }
inline coalesced_group coalesced_threads() noexcept { return coalesced_group(::__activemask()); }
template <class _Group> void sync(const _Group& __group) noexcept { __group.sync(); }
// clang-format on

template <unsigned _Size, class _Parent>
thread_block_tile<_Size, _Parent> tiled_partition(const _Parent& __parent) noexcept
{
  return {__parent.thread_rank() / _Size, (__parent.size() + _Size - 1) / _Size};
}

inline thread_group tiled_partition(const thread_block&, unsigned __size) noexcept
{
  return thread_group::__tile(__size);
}

template <class _Label>
coalesced_group labeled_partition(const __lane_group& __parent, _Label __label) noexcept
{
  return coalesced_group(::__match_any_sync(__parent.__mask(), __label));
}

inline coalesced_group binary_partition(const __lane_group& __parent, bool __predicate) noexcept
{
  return ::cooperative_groups::labeled_partition(__parent, __predicate);
}

// clang-format off
template <class _Tp> struct plus { _Tp operator()(_Tp __a, _Tp __b) const { return __a + __b; } };
template <class _Tp> struct less { _Tp operator()(_Tp __a, _Tp __b) const { return __b < __a ? __b : __a; } };
template <class _Tp> struct greater { _Tp operator()(_Tp __a, _Tp __b) const { return __a < __b ? __b : __a; } };
template <class _Tp> using bit_and = ::cuda::std::bit_and<_Tp>;
template <class _Tp> using bit_or = ::cuda::std::bit_or<_Tp>;
template <class _Tp> using bit_xor = ::cuda::std::bit_xor<_Tp>;
// clang-format on

template <class _Tp, class _Op>
_Tp reduce(const __lane_group& __group, _Tp __value, _Op __op)
{
  return __simulator::__exchange<_Tp>(__group.__mask(), __value).__reduce(__op);
}
} // namespace __v1
} // namespace cooperative_groups

#endif // _CUDA___BARRIER_EXT_SIMULATOR_GROUPS_H
