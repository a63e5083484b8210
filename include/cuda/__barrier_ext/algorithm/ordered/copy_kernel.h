//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_ORDERED_COPY_KERNEL_H
#define _CUDA___BARRIER_EXT_ALGORITHM_ORDERED_COPY_KERNEL_H

// Copies the last source of each row: of every row if there are few positions, and else of those that a
// `__repeat_table` has.

#include <cuda/__barrier_ext/algorithm/copy/params.h>
#include <cuda/__barrier_ext/algorithm/ordered/config.h>
#include <cuda/__barrier_ext/algorithm/ordered/repeat_table.h>
#include <cuda/__barrier_ext/algorithm/ordered/segments.h>
#include <cuda/__barrier_ext/algorithm/ordered/staged_indices.h>
#include <cuda/__barrier_ext/algorithm/ordered/word_rows.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/index_policy.h>
#include <cuda/__barrier_ext/types/word.h>
#include <cuda/std/__algorithm/min.h>
#include <cuda/std/bit>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! Tensors that differ only in their addresses.
template <class _Layout>
struct __ordered_group
{
  ::cuda::std::uint32_t __end_block_    = 0;
  ::cuda::std::uint32_t __first_tensor_ = 0;
  __short_divisor __tensor_blocks_;
  ::cuda::std::uint32_t __lane_bits_ = 0; //!< A segment has two to this power lanes. They are a whole warp if the
                                          //!< indices are staged.
  __row_segments __segments_;
  __word_rows<_Layout> __rows_;
};

template <class _Maps, class _Layout, int _Groups, int _Tensors>
struct __ordered_copy_params
{
  using __maps   = _Maps;
  using __layout = _Layout;

  static constexpr int __most_groups  = _Groups;
  static constexpr int __most_tensors = _Tensors;

  _Maps __maps_;
  __repeat_table __repeats_; //!< Its header is null if the kernel makes the whole copy.
  ::cuda::std::uint32_t __end_block_ = 0;
  __ordered_group<_Layout> __groups_[_Groups]{};
  __tensor_pointers __tensors_[_Tensors]{};
};

//! One lane's words of a segment, from `__first` on. Past the segment's end it loads the last word again.
template <::cuda::std::uint32_t _Size, ::cuda::std::uint32_t _Words>
struct __lane_words
{
  __word<_Size> __values_[_Words]{};

  template <class _Group>
  _BARRIER_EXT_DEVICE_API void __load(
    const _Group& __group, __row_segment __segment, ::cuda::std::uint32_t __first, const unsigned char* __row) noexcept
  {
    _BARRIER_EXT_UNROLL
    for (::cuda::std::uint32_t __k = 0; __k < _Words; ++__k)
    {
      const ::cuda::std::uint32_t __own =
        ::cuda::std::min(__first + (__k << __group.__lane_bits_), __segment.__words_ - 1);
      __values_[__k] = ::cuda::barrier_ext::__load_word<_Size>(
        __row + __group.__rows_.__offsets(__segment.__first_word_ + __own).__src_);
    }
  }

  template <class _Group>
  _BARRIER_EXT_DEVICE_API void __store(
    const _Group& __group, __row_segment __segment, ::cuda::std::uint32_t __first, unsigned char* __row) const noexcept
  {
    _BARRIER_EXT_UNROLL
    for (::cuda::std::uint32_t __k = 0; __k < _Words; ++__k)
    {
      if (const ::cuda::std::uint32_t __own = __first + (__k << __group.__lane_bits_); __own < __segment.__words_)
      {
        ::cuda::barrier_ext::__store_word(
          __row + __group.__rows_.__offsets(__segment.__first_word_ + __own).__dst_, __values_[__k]);
      }
    }
  }
};

//! Copies a segment of words that have fewer than 16 bytes. A null `__src` stands for zeros.
template <::cuda::std::uint32_t _Size, class _Layout>
_BARRIER_EXT_DEVICE_API void __copy_narrow_words(
  const __ordered_group<_Layout>& __group,
  __row_segment __segment,
  ::cuda::std::uint32_t __lane,
  unsigned char* __dst,
  const unsigned char* __src) noexcept
{
  if constexpr (_Size > 1)
  {
    if (__group.__rows_.__word_size_ != _Size)
    {
      return ::cuda::barrier_ext::__copy_narrow_words<_Size / 2>(__group, __segment, __lane, __dst, __src);
    }
  }
  constexpr ::cuda::std::uint32_t __words = _Layout::__is_strided ? 2 : 2 * __ordered_words;
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint32_t __first = __lane; __first < __segment.__words_; __first += __words << __group.__lane_bits_)
  {
    __lane_words<_Size, __words> __own;
    if (__src != nullptr)
    {
      __own.__load(__group, __segment, __first, __src);
    }
    __own.__store(__group, __segment, __first, __dst);
  }
}

//! Whether a later position writes the row of `__own`. A warp calls it.
template <class _Maps, class _Index>
[[nodiscard]] _BARRIER_EXT_DEVICE_API bool __is_overwritten(
  const __staged_indices<_Maps>& __staged,
  const _Maps& __maps,
  _Index __index,
  ::cuda::std::uint32_t __own,
  ::cuda::std::uint32_t __positions,
  ::cuda::std::ptrdiff_t __src_rows) noexcept
{
  if (!__staged.__may_repeat(__index, __own, __own, __positions))
  {
    return false;
  }
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint32_t __first = __own / __staged.__step * __staged.__step; __first < __positions;
       __first += __staged.__step)
  {
    const ::cuda::std::uint32_t __start = __staged.__lane_start(__first);
    bool __found                        = false;
    for (::cuda::std::uint32_t __equal = __staged.__equal(__maps, __index, __start, __positions); __equal != 0;
         __equal &= __equal - 1)
    {
      const ::cuda::std::uint32_t __other =
        __start + static_cast<::cuda::std::uint32_t>(::cuda::std::countr_zero(__equal));
      __found |= __other > __own && !__maps.__skips_source(__other, __src_rows);
    }
    if (::__any_sync(~0u, __found) != 0)
    {
      return true;
    }
  }
  return false;
}

//! Blocks are numbered by group, by tensor, and then by their segments. A limited grid has fewer blocks than those
//! numbers.
template <class _Params>
static __global__ void __launch_bounds__(__ordered_threads)
  __copy_last_rows_kernel(const __grid_constant__ _Params __params)
{
  __shared__ __staged_indices<typename _Params::__maps> __staged;
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cudaGridDependencySynchronize();))
  const auto& __maps   = __params.__maps_;
  const bool __repairs = __params.__repeats_.__header_ != nullptr;
  const ::cuda::std::uint64_t __rows =
    __repairs ? __params.__repeats_.__header_->__repeated_rows_
              : static_cast<::cuda::std::uint64_t>(__maps.__count() * __maps.__columns());
  bool __must_stage = !__repairs;
  int __index       = 0;
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint32_t __block = blockIdx.x; __block < __params.__end_block_; __block += gridDim.x)
  {
    while (__index + 1 < _Params::__most_groups && __block >= __params.__groups_[__index].__end_block_)
    {
      ++__index;
    }
    const auto& __group               = __params.__groups_[__index];
    ::cuda::std::uint32_t __own_block = __block - (__index == 0 ? 0 : __params.__groups_[__index - 1].__end_block_);
    const __tensor_pointers __tensor =
      __params.__tensors_
        [_Params::__most_tensors == 1 ? 0 : __group.__first_tensor_ + __group.__tensor_blocks_.__split(__own_block)];

    const ::cuda::std::uint32_t __lane      = threadIdx.x & ((1u << __group.__lane_bits_) - 1);
    const ::cuda::std::uint64_t __per_block = __ordered_threads >> __group.__lane_bits_;
    const ::cuda::std::uint64_t __end       = __rows * __group.__segments_.__per_row_.__value();
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint64_t __first = __own_block * __per_block; __first < __end;
         __first += __group.__tensor_blocks_.__value() * __per_block)
    {
      const ::cuda::std::uint64_t __number = __first + (threadIdx.x >> __group.__lane_bits_);
      const __row_segment __segment =
        __group.__segments_.__at(::cuda::std::min(__number, __end - 1), __group.__rows_.__row_words_);
      const ::cuda::std::ptrdiff_t __position =
        __repairs ? __params.__repeats_.__last_position(__segment.__row_) : __segment.__row_;
      const auto __dst_index = __maps.__dst_.__fetch(__position);
      const ::cuda::std::ptrdiff_t __src_row =
        __maps.__src_row(__maps.__src_.__fetch(__position), __position, __group.__rows_.__src_.__rows_);
      const unsigned char* const __src =
        __src_row == __no_row ? nullptr : __tensor.__src_ + __group.__rows_.__src_.__offset(__src_row);

      // Wide words are on their way while the indices are.
      const bool __is_wide = __group.__rows_.__word_size_ == 16;
      __lane_words<16, __ordered_words> __wide;
      if (__is_wide && __src_row != __no_row)
      {
        __wide.__load(__group, __segment, __lane, __src);
      }
      if (__must_stage)
      {
        __staged.__load(__maps, static_cast<::cuda::std::uint32_t>(__rows));
        __must_stage = false;
      }

      const ::cuda::std::ptrdiff_t __dst_row =
        __maps.__dst_row(__dst_index, __position, __group.__rows_.__dst_.__rows_);
      if (__number >= __end || !__maps.__writes(__dst_row, __src_row)
          || (!__repairs
              && ::cuda::barrier_ext::__is_overwritten(
                __staged,
                __maps,
                __dst_index,
                static_cast<::cuda::std::uint32_t>(__position),
                static_cast<::cuda::std::uint32_t>(__rows),
                __group.__rows_.__src_.__rows_)))
      {
        continue;
      }
      unsigned char* const __dst = __tensor.__dst_ + __group.__rows_.__dst_.__offset(__dst_row);
      __is_wide ? __wide.__store(__group, __segment, __lane, __dst)
                : ::cuda::barrier_ext::__copy_narrow_words<8>(__group, __segment, __lane, __dst, __src);
    }
  }
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_ORDERED_COPY_KERNEL_H
