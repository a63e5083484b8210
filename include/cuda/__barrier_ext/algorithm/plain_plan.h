//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_PLAIN_PLAN_H
#define _CUDA___BARRIER_EXT_ALGORITHM_PLAIN_PLAN_H

// The kernel and its shape for `copy_method::plain`. The figures in it come from measurements on an H100.

#include <cuda/__barrier_ext/algorithm/kernels.h>
#include <cuda/__barrier_ext/algorithm/launch.h>
#include <cuda/__barrier_ext/algorithm/realign.h>
#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/algorithm/word_mover.h>
#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/std/bit>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! `__word_size` is a power of two from the writer's unit up. Words wider than `_Size` are split.
template <::cuda::std::size_t _Size, class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job>
__word_plan(const __kernel_table<_Job>& __kernels, const _Job& __job, ::cuda::std::size_t __word_size) noexcept
{
  if constexpr (_Size > _Job::__writer::__unit)
  {
    if (__word_size < _Size)
    {
      return ::cuda::barrier_ext::__word_plan<_Size / 2>(__kernels, __job, __word_size);
    }
  }

  using _Mover                  = __word_mover_for<_Job, _Size>;
  ::cuda::std::ptrdiff_t __rows = __job.__dense_pitch() > __longest_tile_pitch ? 1 : _Mover::__lanes;
  while (_Job::__writer::__combines && __rows > 1 && __job.__row_bytes() > _Mover::__capacity / __rows)
  {
    __rows /= 2;
  }
  constexpr bool __is_light = __words_in_flight<_Job, _Size> <= 2;
  return ::cuda::barrier_ext::__plan_for<_Mover>(
    __kernels.__words_[::cuda::std::countr_zero(_Size)], __job, __rows, _Mover::__capacity, __is_light ? 256 : 128);
}

template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job> __shifting_plan(const __kernel_table<_Job>& __kernels,
                                                                 const _Job& __job) noexcept
{
  using _Small = __small_shifting_mover;
  using _Large = __large_shifting_mover;
  return __job.__row_bytes() <= _Small::__capacity
           ? ::cuda::barrier_ext::__plan_for<_Small>(__kernels.__shifting_[0], __job, 1, _Small::__capacity, 64)
           : ::cuda::barrier_ext::__plan_for<_Large>(__kernels.__shifting_[1], __job, 1, _Large::__capacity, 64);
}

//! Narrow words are as fast for as long as four rows fit in a tile, except where they split pairs of 16-bit elements.
template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API bool __shifting_pays(const _Job& __job, ::cuda::std::size_t __word_size) noexcept
{
  const int __scale = _Job::__writer::__reduces && __word_size == 2 ? 1 : static_cast<int>(__word_size);
  return __word_size < 16 && __job.__row_bytes() > __shortest_realigned_row * __scale;
}

template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job>
__plain_plan(const __kernel_table<_Job>& __kernels, const _Job& __job, [[maybe_unused]] bool __is_hopper_code) noexcept
{
  using _Writer                         = typename _Job::__writer;
  const ::cuda::std::size_t __word_size = __job.__rows_.__word_size();

  if constexpr (_Writer::__widest == 16)
  {
    if (_Writer::__reduces && !__is_hopper_code)
    {
      // Older code reduces no more than four of these bytes at once.
      return ::cuda::barrier_ext::__word_plan<16>(
        __kernels, __job, ::cuda::barrier_ext::__least<::cuda::std::size_t>(__word_size, 4));
    }
    if (::cuda::barrier_ext::__shifting_pays(__job, __word_size))
    {
      return ::cuda::barrier_ext::__shifting_plan(__kernels, __job);
    }
  }
  return ::cuda::barrier_ext::__word_plan<_Writer::__widest>(__kernels, __job, __word_size);
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_PLAIN_PLAN_H
