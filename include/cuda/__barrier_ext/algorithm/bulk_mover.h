//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_BULK_MOVER_H
#define _CUDA___BARRIER_EXT_ALGORITHM_BULK_MOVER_H

// Moves a tile through shared memory, with the level 2 calls: one bulk copy for each row on the table's side, and one
// for the whole tile on the dense side.

#include <cuda/__barrier_ext/algorithm/hold.h>
#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/algorithm/warm.h>
#include <cuda/__barrier_ext/algorithm/warp.h>
#include <cuda/__barrier_ext/barrier/block_barrier.h>
#include <cuda/__barrier_ext/barrier/lifetime.h>
#include <cuda/__barrier_ext/barrier/wait.h>
#include <cuda/__barrier_ext/group/gather_async.h>
#include <cuda/__barrier_ext/group/load_async.h>
#include <cuda/__barrier_ext/group/scatter_async.h>
#include <cuda/__barrier_ext/group/store_async.h>
#include <cuda/__barrier_ext/group/wait_group.h>
#include <cuda/__barrier_ext/ptx/cache_hint.h>
#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/index_policy.h>
#include <cuda/__barrier_ext/support/rows.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/span>

#if _BARRIER_EXT_HAS_CUDA()

_BARRIER_EXT_BEGIN_NAMESPACE

//! @pre Addresses, pitches and the row length are multiples of 16. A tile has at most one row for each lane.
//! @pre Each warp has `__shared_bytes` of dynamic shared memory.
class __bulk_mover
{
  //! It comes before the warp's tile.
  struct alignas(128) __header
  {
    ::cuda::std::ptrdiff_t __rows_[__warp::__lanes];
    barrier_storage __barrier_;
  };

  __header& __own_;
  __block_barrier& __bar_;

  [[nodiscard]] _BARRIER_EXT_DEVICE_API static __header& __find_header(const __tiling& __tiles) noexcept
  {
    alignas(__header) extern __shared__ unsigned char __bulk_mover_memory[];
    return *reinterpret_cast<__header*>(__bulk_mover_memory + threadIdx.y * __shared_bytes(__tiles.__most_bytes()));
  }

  [[nodiscard]] _BARRIER_EXT_DEVICE_API rows_view<unsigned char, __bulk_alignment>
  __staged(__tile __part) const noexcept
  {
    return ::cuda::barrier_ext::rows<__bulk_alignment>(
      reinterpret_cast<unsigned char*>(&__own_ + 1), __part.__rows_, __part.__bytes_);
  }

  //! Waits until the stores of the tile before have read it.
  _BARRIER_EXT_DEVICE_API static void __wait_for_buffer() noexcept
  {
    ::cuda::barrier_ext::wait_group_read<0>(__warp{});
  }

  //! Makes each lane's row an index for level 2, which so sees only rows and `__no_row`.
  [[nodiscard]] _BARRIER_EXT_DEVICE_API ::cuda::std::span<::cuda::std::ptrdiff_t>
  __share(__tile __part, ::cuda::std::ptrdiff_t __row) const noexcept
  {
    __warp::sync();
    __own_.__rows_[__warp::thread_rank()] = __row;
    __warp::sync();
    return {__own_.__rows_, __part.__rows_};
  }

  template <class _Job>
  [[nodiscard]] _BARRIER_EXT_DEVICE_API static ::cuda::std::ptrdiff_t
  __own_row(const _Job& __job, __tile __part, ::cuda::std::ptrdiff_t __column) noexcept
  {
    const ::cuda::std::uint32_t __lane = __warp::thread_rank();
    return __lane < __part.__rows_ ? __job.__look_up(__part.__first_row_ + __lane, __column) : __no_row;
  }

  template <class _Job>
  _BARRIER_EXT_DEVICE_API void __gather(const _Job& __job, __tile __part) const noexcept
  {
    const auto __dst                   = __job.template __dst_of<__bulk_alignment>(__part);
    const ::cuda::std::ptrdiff_t __row = __own_row(__job, __part, 0);
    __wait_for_buffer(); // After the look-up, so that the two waits overlap.
    ::cuda::barrier_ext::gather_async(__warp{},
                                      __staged(__part),
                                      __job.template __src_of<__bulk_alignment>(__part),
                                      __share(__part, __row),
                                      __bar_,
                                      __job.__policy_.__fills() ? index_policy::zero() : index_policy::skip());
    ::cuda::barrier_ext::barrier_wait(__bar_, __bar_.arrive());

    // One store of the whole tile would overwrite skipped rows, and for several long rows it measures slower.
    const bool __gaps = __job.__policy_.__leaves_gaps();
    if (__gaps || (__part.__rows_ > 1 && __part.__bytes_ >= 2048))
    {
      const auto __in_place =
        __share(__part, __gaps && __row == __no_row ? __no_row : ::cuda::std::ptrdiff_t{__warp::thread_rank()});
      ::cuda::barrier_ext::scatter_async(__warp{}, __dst, __staged(__part), __in_place, index_policy::skip());
    }
    else
    {
      ::cuda::barrier_ext::store_async(__warp{}, __dst, __staged(__part));
    }
  }

  template <class _Job>
  _BARRIER_EXT_DEVICE_API void __scatter(const _Job& __job, __tile __part) const noexcept
  {
    const auto __src   = __job.template __src_of<__bulk_alignment>(__part);
    const bool __holds = __can_hold<_Job> && __job.__holds_source_;
    __wait_for_buffer();
    ::cuda::barrier_ext::load_async(
      __warp{}, __staged(__part), __src, __bar_, __holds ? cache_hint::evict_last() : cache_hint{});
    const auto __token = __bar_.arrive();
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::ptrdiff_t __column = 0; __column < __job.__fan_out(); ++__column)
    {
      // The first look-up overlaps the load. Later waits return at once.
      const ::cuda::std::ptrdiff_t __row = __own_row(__job, __part, __column);
      if (__row != __no_row)
      {
        ::cuda::barrier_ext::__warm_row(__job, __part, __job.__dst_of(__part)[__row]);
      }
      const auto __indices = __share(__part, __row);
      ::cuda::barrier_ext::barrier_wait(__bar_, __token);
      ::cuda::barrier_ext::__scatter<typename _Job::__writer::__transfer>(
        {_Job::__function()},
        __warp{},
        __job.template __dst_of<__bulk_alignment>(__part),
        __staged(__part),
        __indices,
        index_policy::skip(),
        {});
    }
    if (__holds)
    {
      ::cuda::barrier_ext::__let_go(__src);
    }
  }

public:
  static constexpr ::cuda::std::uint32_t __lanes = __warp::__lanes;

  //! @pre `__tile_bytes` is a multiple of 128.
  [[nodiscard]] _BARRIER_EXT_API static constexpr ::cuda::std::uint32_t
  __shared_bytes(::cuda::std::uint32_t __tile_bytes) noexcept
  {
    return static_cast<::cuda::std::uint32_t>(sizeof(__header)) + __tile_bytes;
  }

  _BARRIER_EXT_DEVICE_API explicit __bulk_mover(const __tiling& __tiles) noexcept
      : __own_(__find_header(__tiles))
      , __bar_(::cuda::barrier_ext::barrier_init(__warp{}, __own_.__barrier_, __warp::size()))
  {}

  __bulk_mover(const __bulk_mover&) = delete;

  _BARRIER_EXT_DEVICE_API ~__bulk_mover()
  {
    __wait_for_buffer();
  }

  template <class _Job>
  _BARRIER_EXT_DEVICE_API void operator()(const _Job& __job, __tile __part) const noexcept
  {
    if constexpr (_Job::__gathers)
    {
      __gather(__job, __part);
    }
    else
    {
      __scatter(__job, __part);
    }
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_BULK_MOVER_H
