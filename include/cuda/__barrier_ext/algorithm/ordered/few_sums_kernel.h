//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_ORDERED_FEW_SUMS_KERNEL_H
#define _CUDA___BARRIER_EXT_ALGORITHM_ORDERED_FEW_SUMS_KERNEL_H

// An ordered reduction of few positions, in one kernel. A warp has one segment of one position's row. If other
// positions name that row too, their warps share the segment's columns. The more they are, the fewer columns each has,
// and its lanes then share the rows.

#include <cuda/__barrier_ext/algorithm/copy/params.h>
#include <cuda/__barrier_ext/algorithm/ordered/config.h>
#include <cuda/__barrier_ext/algorithm/ordered/equal_positions.h>
#include <cuda/__barrier_ext/algorithm/ordered/run_sum.h>
#include <cuda/__barrier_ext/algorithm/ordered/segments.h>
#include <cuda/__barrier_ext/algorithm/ordered/staged_indices.h>
#include <cuda/__barrier_ext/algorithm/ordered/word_rows.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/index_policy.h>
#include <cuda/__barrier_ext/types/word.h>
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/__algorithm/min.h>
#include <cuda/std/bit>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

template <class _Maps, class _Layout>
struct __few_sums_params
{
  using __maps      = _Maps;
  using __reduction = typename _Maps::__call::__store_op::__reduction;

  _Maps __maps_;
  __tensor_pointers __tensor_;
  __word_rows<_Layout> __rows_;
  __row_segments __segments_;

  [[nodiscard]] _BARRIER_EXT_DEVICE_API const unsigned char* __source(::cuda::std::uint32_t __position) const noexcept
  {
    return __tensor_.__src_ + __rows_.__src_.__offset(__maps_.__src_.__fetch(__position));
  }
};

//! Sums this warp's share of a segment over all its sources, and adds that to the table.
template <int _Size, class _Params, class _Maps>
_BARRIER_EXT_DEVICE_API void __add_shared_sum(
  const _Params& __params,
  const __equal_positions<_Maps>& __equal,
  __row_segment __segment,
  unsigned char* __dst) noexcept
{
  using _Sum                              = __run_sum<typename _Params::__reduction, _Size>;
  constexpr ::cuda::std::uint32_t __batch = 8;
  const ::cuda::std::uint32_t __lane      = threadIdx.x % __warp_lanes;
  const ::cuda::std::uint32_t __row_lanes =
    ::cuda::std::min(::cuda::std::bit_floor(::cuda::std::max(__equal.__count_ / __ordered_words, 1u)), +__warp_lanes);
  const ::cuda::std::uint32_t __columns = __warp_lanes / __row_lanes;
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint32_t __first = __equal.__rank_ * __columns; __first < __segment.__words_;
       __first += __equal.__count_ * __columns)
  {
    const ::cuda::std::uint32_t __column = __first + (__lane & (__columns - 1));
    const __word_offsets __offsets =
      __params.__rows_.__offsets(__segment.__first_word_ + ::cuda::std::min(__column, __segment.__words_ - 1));
    _Sum __sum;
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint32_t __entry = __lane * __row_lanes / __warp_lanes; __entry < __equal.__entries();
         __entry += __batch * __row_lanes)
    {
      // No load is conditional, as ptxas would wait for each before it issued the next.
      __word<_Sum::__bytes> __words[__batch];
      ::cuda::std::uint32_t __present = 0;
      _BARRIER_EXT_UNROLL
      for (::cuda::std::uint32_t __i = 0; __i < __batch; ++__i)
      {
        const ::cuda::std::uint32_t __position = __equal.__at(__entry + __i * __row_lanes);
        __present |= __position != __equal.__none ? 1u << __i : 0;
        __words[__i] = ::cuda::barrier_ext::__load_word<_Sum::__bytes>(
          __params.__source(
            __position != __equal.__none ? __position : static_cast<::cuda::std::uint32_t>(__segment.__row_))
          + __offsets.__src_);
      }
      _BARRIER_EXT_UNROLL for (::cuda::std::uint32_t __i = 0; __i < __batch; ++__i)
      {
        if ((__present >> __i & 1) != 0)
        {
          __sum.__add(::cuda::std::bit_cast<__elements<typename _Sum::_Tp, _Sum::__bytes>>(__words[__i]).__at_);
        }
      }
    }
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint32_t __distance = __columns; __distance < __warp_lanes; __distance *= 2)
    {
      _BARRIER_EXT_UNROLL
      for (auto& __value : __sum.__values_)
      {
        __value += ::__shfl_down_sync(~0u, __value, __distance);
      }
    }
    if (__lane < __columns && __column < __segment.__words_)
    {
      __sum.__add_to(__dst, __offsets);
    }
  }
}

//! For a reduction whose sources cannot be combined. Those of one thread reach an element in the order that it gives
//! them.
template <class _Params, class _Maps>
_BARRIER_EXT_DEVICE_API void __apply_in_turn(
  const _Params& __params,
  const __equal_positions<_Maps>& __equal,
  __row_segment __segment,
  unsigned char* __dst) noexcept
{
  using _Reduction = typename _Params::__reduction;
  for (::cuda::std::uint32_t __column = __equal.__rank_ * __warp_lanes + threadIdx.x % __warp_lanes;
       __column < __segment.__words_;
       __column += __equal.__count_ * __warp_lanes)
  {
    const __word_offsets __offsets = __params.__rows_.__offsets(__segment.__first_word_ + __column);
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint32_t __entry = 0; __entry < __equal.__entries(); ++__entry)
    {
      if (const ::cuda::std::uint32_t __position = __equal.__at(__entry); __position != __equal.__none)
      {
        ::cuda::barrier_ext::__reduce_word<_Reduction>(
          __dst + __offsets.__dst_,
          ::cuda::barrier_ext::__load_word<sizeof(typename _Reduction::__element)>(
            __params.__source(__position) + __offsets.__src_));
      }
    }
  }
}

//! @tparam _Size The elements of a word.
template <int _Size, class _Params>
static __global__ void __launch_bounds__(__ordered_threads)
  __add_few_rows_kernel(const __grid_constant__ _Params __params)
{
  using _Maps      = typename _Params::__maps;
  using _Reduction = typename _Params::__reduction;
  using _Sum       = __run_sum<_Reduction, _Size>;
  __shared__ __staged_indices<_Maps> __staged;
  __shared__ ::cuda::std::uint16_t __lists[__ordered_warps][__equal_positions<_Maps>::__most_listed];
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cudaGridDependencySynchronize();))
  const _Maps& __maps                = __params.__maps_;
  const auto __positions             = static_cast<::cuda::std::uint32_t>(__maps.__count() * __maps.__columns());
  const ::cuda::std::uint64_t __end  = __positions * __params.__segments_.__per_row_.__value();
  const ::cuda::std::uint32_t __lane = threadIdx.x % __warp_lanes;
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint64_t __first = ::cuda::std::uint64_t{blockIdx.x} * __ordered_warps; __first < __end;
       __first += ::cuda::std::uint64_t{gridDim.x} * __ordered_warps)
  {
    const ::cuda::std::uint64_t __number = __first + threadIdx.x / __warp_lanes;
    const __row_segment __segment =
      __params.__segments_.__at(::cuda::std::min(__number, __end - 1), __params.__rows_.__row_words_);
    const auto __position = static_cast<::cuda::std::uint32_t>(__segment.__row_);
    const auto __index    = __maps.__dst_.__fetch(__position);

    // The first words are on their way while the indices are.
    __word<_Sum::__bytes> __words[__ordered_words];
    const auto* const __src = __params.__source(__position);
    _BARRIER_EXT_UNROLL
    for (::cuda::std::uint32_t __k = 0; __k < __ordered_words; ++__k)
    {
      __words[__k] = ::cuda::barrier_ext::__load_word<_Sum::__bytes>(
        __src
        + __params.__rows_
            .__offsets(__segment.__first_word_ + ::cuda::std::min(__lane + __k * __warp_lanes, __segment.__words_ - 1))
            .__src_);
    }
    if (__first == ::cuda::std::uint64_t{blockIdx.x} * __ordered_warps)
    {
      __staged.__load(__maps, __positions);
    }

    const ::cuda::std::ptrdiff_t __row = __maps.__dst_row(__index, __position, __params.__rows_.__dst_.__rows_);
    if (__number >= __end || __row == __no_row)
    {
      continue;
    }
    unsigned char* const __dst = __params.__tensor_.__dst_ + __params.__rows_.__dst_.__offset(__row);
    if (__staged.__may_repeat(__index, __position, 0, __positions))
    {
      const __equal_positions<_Maps> __equal(
        __staged, __maps, __lists[threadIdx.x / __warp_lanes], __index, __position, __positions);
      if constexpr (_Reduction::__associates)
      {
        ::cuda::barrier_ext::__add_shared_sum<_Size>(__params, __equal, __segment, __dst);
      }
      else
      {
        ::cuda::barrier_ext::__apply_in_turn(__params, __equal, __segment, __dst);
      }
      continue;
    }
    _BARRIER_EXT_UNROLL
    for (::cuda::std::uint32_t __k = 0; __k < __ordered_words; ++__k)
    {
      if (const ::cuda::std::uint32_t __column = __lane + __k * __warp_lanes; __column < __segment.__words_)
      {
        _Sum::__add_word_to(__dst, __params.__rows_.__offsets(__segment.__first_word_ + __column), __words[__k]);
      }
    }
  }
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_ORDERED_FEW_SUMS_KERNEL_H
