//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_SELECT_H
#define _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_SELECT_H

// Chooses the agents and the shape of a launch. It is a pure function, and asks neither the runtime nor the driver.

#include <cuda/__barrier_ext/algorithm/copy/config.h>
#include <cuda/__barrier_ext/algorithm/copy/realign.h>
#include <cuda/__barrier_ext/algorithm/copy/tuning.h>
#include <cuda/__barrier_ext/algorithm/copy/work_items.h>
#include <cuda/__barrier_ext/algorithm/options.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__cmath/ceil_div.h>
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/__algorithm/min.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/limits>
#include <cuda/std/span>

_BARRIER_EXT_BEGIN_NAMESPACE

//! What a launch is to do, apart from its tensors.
struct __copy_work
{
  ::cuda::std::ptrdiff_t __index_rows_ = 0;
  ::cuda::std::ptrdiff_t __columns_    = 1;
  bool __dst_is_indexed_               = false;
  bool __src_is_indexed_               = false;
  bool __is_counted_                   = false;
  bool __reduces_                      = false;
  bool __combines_                     = false;
  ::cuda::std::uint32_t __widest_word_ = 16;
  bool __uses_host_memory_             = false; //!< Over a link that is much slower than device memory.
  copy_method __method_                = copy_method::automatic;
  int __max_blocks_                    = 0;
};

struct __device_traits
{
  bool __runs_hopper_code_;
  int __multiprocessors_;
  int __shared_bytes_; //!< The most that a block can have.
};

//! The tensors of one group.
struct __tensor_shape
{
  ::cuda::std::ptrdiff_t __row_bytes_   = 0;
  ::cuda::std::uint32_t __alignment_    = 1; //!< Of all addresses, strides and the row length, up to a cache line.
  ::cuda::std::ptrdiff_t __dense_pitch_ = 0; //!< The longest of a side that is not indexed.
  ::cuda::std::ptrdiff_t __copies_      = 1; //!< Tensors times pieces.
};

class __selector
{
  //! With a longer pitch on a linear side, an item of a warp has one row. So its offsets fit in 32 bits.
  static constexpr ::cuda::std::ptrdiff_t __longest_item_pitch = 1 << 26;

  const __copy_work& __work_;
  const __device_traits& __device_;
  ::cuda::std::span<const __tensor_shape> __shapes_;
  ::cuda::std::span<__agent_config> __configs_;
  ::cuda::std::ptrdiff_t __positions_;
  double __bytes_                  = 0;
  double __words_                  = 0;
  ::cuda::std::ptrdiff_t __copies_ = 0;
  ::cuda::std::size_t __largest_   = 0; //!< The group that has the most bytes.
  bool __is_aligned_               = true;

  [[nodiscard]] _BARRIER_EXT_HOST_API ::cuda::std::uint32_t __word_size(const __tensor_shape& __shape) const noexcept
  {
    // Older code reduces no more than four bytes of a vector at once.
    const bool __lacks_vectors = __work_.__reduces_ && __work_.__widest_word_ == 16 && !__device_.__runs_hopper_code_;
    return ::cuda::std::min(__shape.__alignment_, __lacks_vectors ? 4 : __work_.__widest_word_);
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API ::cuda::std::uint32_t
  __words_in_flight(::cuda::std::uint32_t __size) const noexcept
  {
    return __tuning::__words_in_flight(
      __size, __work_.__reduces_, __work_.__dst_is_indexed_ || __work_.__src_is_indexed_, __work_.__is_counted_);
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API bool __merges_repeats() const noexcept
  {
    return __work_.__dst_is_indexed_ && __positions_ > __tuning::__most_unmerged_positions;
  }

  //! Narrow words lose sooner where they split pairs of 16-bit elements.
  [[nodiscard]] _BARRIER_EXT_HOST_API bool __prefer_shifting(const __tensor_shape& __shape) const noexcept
  {
    static_assert(__tuning::__most_narrow_words >= __shortest_realigned_row);
    const ::cuda::std::uint32_t __size = __word_size(__shape);
    const bool __has_vectors = __work_.__widest_word_ == 16 && (!__work_.__reduces_ || __device_.__runs_hopper_code_);
    return __has_vectors && __size < 16
           && __shape.__row_bytes_ > __tuning::__most_narrow_words * (__work_.__reduces_ && __size == 2 ? 1 : __size);
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API __agent_config __config_for(const __tensor_shape& __shape,
                                                                  __agent __kind,
                                                                  __work_items __items) const noexcept
  {
    return {__kind,
            static_cast<unsigned char>(__word_size(__shape)),
            __merges_repeats(),
            __shape.__row_bytes_ >= __tuning::__shortest_prefetched_row,
            1,
            __items};
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API __agent_config __plain_config(const __tensor_shape& __shape,
                                                                    bool __is_small) const noexcept
  {
    const ::cuda::std::ptrdiff_t __row_bytes = __shape.__row_bytes_;
    const ::cuda::std::uint32_t __size       = __word_size(__shape);
    if (__is_small || (!__work_.__reduces_ && __size < 16 && __row_bytes < __tuning::__shortest_row_for_warps))
    {
      return __config_for(__shape,
                          __is_small ? __agent::__thread_per_word : __agent::__thread_batch,
                          {__positions_, __row_bytes, 1, __size});
    }
    if (__prefer_shifting(__shape))
    {
      const bool __is_short =
        __row_bytes <= ::cuda::barrier_ext::__shifting_capacity(__tuning::__shifting_lanes(__agent::__short_shifting));
      const __agent __kind = __is_short ? __agent::__short_shifting : __agent::__long_shifting;
      return __config_for(
        __shape,
        __kind,
        __work_items::__within(
          __positions_, __row_bytes, 1, ::cuda::barrier_ext::__shifting_capacity(__tuning::__shifting_lanes(__kind))));
    }
    const ::cuda::std::ptrdiff_t __capacity = ::cuda::std::ptrdiff_t{__warp_lanes} * __words_in_flight(__size) * __size;
    ::cuda::std::ptrdiff_t __rows           = __shape.__dense_pitch_ > __longest_item_pitch ? 1 : __warp_lanes;
    while (__work_.__combines_ && __rows > 1 && __row_bytes > __capacity / __rows)
    {
      __rows /= 2;
    }
    return __config_for(
      __shape, __agent::__warp, __work_items::__within(__positions_, __row_bytes, __rows, __capacity));
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API ::cuda::std::uint32_t
  __plain_threads(const __agent_config& __config) const noexcept
  {
    switch (__config.__agent_)
    {
      case __agent::__thread_per_word:
        return __tuning::__small_call_threads;
      case __agent::__thread_batch:
        return __tuning::__batch_threads;
      case __agent::__warp:
        return __tuning::__warp_agent_threads(__words_in_flight(__config.__word_size_));
      default:
        return __tuning::__shifting_threads;
    }
  }

  //! The blocks that give each item of one copy an agent of its own.
  [[nodiscard]] _BARRIER_EXT_HOST_API static ::cuda::std::ptrdiff_t
  __full_grid(const __agent_config& __config, ::cuda::std::uint32_t __threads) noexcept
  {
    const __agent __kind                = __config.__agent_;
    const ::cuda::std::uint32_t __items = __kind == __agent::__thread_per_word ? __threads
                                          : __kind == __agent::__thread_batch  ? __threads * __tuning::__batch_words
                                          : __kind == __agent::__warp || __kind == __agent::__bulk
                                            ? __threads / __warp_lanes
                                            : __threads / __tuning::__shifting_lanes(__kind);
    return static_cast<::cuda::std::ptrdiff_t>(
      ::cuda::ceil_div(__config.__items_.__count(), ::cuda::std::uint64_t{__items}));
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API double __full_grid(::cuda::std::uint32_t __threads) const noexcept
  {
    double __blocks = 0;
    for (::cuda::std::size_t __i = 0; __i < __shapes_.size(); ++__i)
    {
      __blocks +=
        static_cast<double>(__full_grid(__configs_[__i], __threads)) * static_cast<double>(__shapes_[__i].__copies_);
    }
    return __blocks;
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API __launch_config __select_plain(bool __is_small) const noexcept
  {
    for (::cuda::std::size_t __i = 0; __i < __shapes_.size(); ++__i)
    {
      __configs_[__i] = __plain_config(__shapes_[__i], __is_small);
    }
    __launch_config __launch;
    __launch.__threads_ =
      __work_.__is_counted_ && !__is_small ? __most_threads : __plain_threads(__configs_[__largest_]);
    return __launch;
  }

  //! Whether an item should read its rows once, for all their places.
  [[nodiscard]] _BARRIER_EXT_HOST_API bool __reuses_source() const noexcept
  {
    return __work_.__columns_ > 1 && __work_.__columns_ <= __tuning::__most_columns_per_item
           && (__work_.__uses_host_memory_
               || __bytes_ / static_cast<double>(__work_.__columns_) >= __tuning::__least_bulk_bytes);
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API __launch_config __select_bulk(::cuda::std::ptrdiff_t __item_bytes,
                                                                    ::cuda::std::uint32_t __threads) const noexcept
  {
    __launch_config __launch;
    __launch.__uses_bulk_         = true;
    __launch.__threads_           = __threads;
    __launch.__warp_shared_bytes_ = __bulk_header_bytes + static_cast<::cuda::std::uint32_t>(__item_bytes);
    __launch.__columns_per_item_  = __reuses_source() ? static_cast<::cuda::std::uint32_t>(__work_.__columns_) : 1;
    __launch.__load_hint_         = __tuning::__load_hint;
    __launch.__store_hint_        = __tuning::__store_hint; //PROBE
    for (::cuda::std::size_t __i = 0; __i < __shapes_.size(); ++__i)
    {
      const auto __items = __work_items::__within(
        __positions_ / __launch.__columns_per_item_, __shapes_[__i].__row_bytes_, __warp_lanes, __item_bytes);
      __configs_[__i] = __config_for(__shapes_[__i], __agent::__bulk, __items);
    }
    return __launch;
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API __launch_config __select_bulk_for_whole_gpu() const noexcept
  {
    constexpr ::cuda::std::ptrdiff_t __best  = __tuning::__bulk_item_bytes;
    const ::cuda::std::ptrdiff_t __row_bytes = __shapes_[__largest_].__row_bytes_;
    const bool __fills_items                 = __row_bytes % __best == 0 || __best % __row_bytes == 0;
    return __select_bulk(__reuses_source() ? __tuning::__fan_out_item_bytes
                         : __fills_items   ? __best
                                           : __tuning::__ragged_bulk_item_bytes,
                         __warp_lanes);
  }

  //! A few blocks are only as fast as they have bytes in flight. Each takes as much shared memory as its items can use.
  [[nodiscard]] _BARRIER_EXT_HOST_API __launch_config __select_deep_bulk(int __blocks) const noexcept
  {
    constexpr int __warps = __most_threads / __warp_lanes;
    const ::cuda::std::ptrdiff_t __room =
      __work_.__uses_host_memory_ && __work_.__max_blocks_ == 0
        ? ::cuda::std::min<::cuda::std::ptrdiff_t>(__tuning::__host_item_bytes,
                                                   __device_.__shared_bytes_ / __warps
                                                     - ::cuda::std::ptrdiff_t{__bulk_header_bytes})
        : __device_.__shared_bytes_ / __warps - ::cuda::std::ptrdiff_t{__bulk_header_bytes};
    const double __rows = static_cast<double>(::cuda::std::min<::cuda::std::ptrdiff_t>(__positions_, __warp_lanes));
    const double __use =
      ::cuda::std::min(__bytes_ / __blocks / __warps, __rows * static_cast<double>(__shapes_[__largest_].__row_bytes_));
    const auto __item_bytes =
      static_cast<::cuda::std::ptrdiff_t>(::cuda::std::min(static_cast<double>(__room), __use + __cache_line));
    return __select_bulk(__item_bytes / __cache_line * __cache_line, __most_threads);
  }

  //! Whether the bulk agent beats the plain one, which has just been selected, on the whole GPU. Mostly they tie.
  [[nodiscard]] _BARRIER_EXT_HOST_API bool __prefer_bulk() const noexcept
  {
    const __tensor_shape& __shape = __shapes_[__largest_];
    // Only a plain agent combines repeats, and a count on the device may leave only a few rows.
    if (__bytes_ < __tuning::__least_bulk_bytes || __work_.__combines_ || __work_.__is_counted_)
    {
      return false;
    }
    if (__work_.__dst_is_indexed_ && !__work_.__src_is_indexed_ && !__work_.__reduces_ && __work_.__columns_ == 1
        && __shape.__alignment_ == __cache_line && __bytes_ >= __tuning::__least_bulk_scatter_bytes)
    {
      return true;
    }
    const double __room =
      static_cast<double>(__configs_[__largest_].__items_.__count()) * __warp_lanes * __words_in_flight(16) * 16;
    const double __fill = static_cast<double>(__positions_) * static_cast<double>(__shape.__row_bytes_) / __room;
    return __shape.__row_bytes_ > __tuning::__longest_row_without_bulk
           && (__reuses_source() || __fill < __tuning::__least_plain_fill);
  }

  //! Shares the blocks among the copies.
  [[nodiscard]] _BARRIER_EXT_HOST_API __launch_config __size_grid(__launch_config __launch, int __limit) const noexcept
  {
    constexpr ::cuda::std::ptrdiff_t __most_blocks = ::cuda::std::numeric_limits<int>::max();
    const double __persistent =
      __device_.__multiprocessors_ * static_cast<int>(__tuning::__persistent_threads / __launch.__threads_);
    const double __share =
      __work_.__is_counted_ ? ::cuda::std::min(1.0, __persistent / __full_grid(__launch.__threads_)) : 1;
    ::cuda::std::ptrdiff_t __total = 0;
    for (::cuda::std::size_t __i = 0; __i < __shapes_.size(); ++__i)
    {
      const auto __wanted = static_cast<::cuda::std::ptrdiff_t>(
        static_cast<double>(__full_grid(__configs_[__i], __launch.__threads_)) * __share + 1e-6);
      const ::cuda::std::ptrdiff_t __blocks = ::cuda::std::max<::cuda::std::ptrdiff_t>(
        1,
        ::cuda::std::min<::cuda::std::ptrdiff_t>(::cuda::std::min<::cuda::std::ptrdiff_t>(__wanted, __limit),
                                                 __most_blocks / __copies_));
      __configs_[__i].__blocks_ = static_cast<::cuda::std::uint32_t>(__blocks);
      __total += __blocks * __shapes_[__i].__copies_;
    }
    __launch.__blocks_ = static_cast<::cuda::std::uint32_t>(::cuda::std::min<::cuda::std::ptrdiff_t>(__total, __limit));
    return __launch;
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API int __block_limit(int __for_host_memory) const noexcept
  {
    return __work_.__max_blocks_ != 0    ? __work_.__max_blocks_
           : __work_.__uses_host_memory_ ? __for_host_memory
                                         : ::cuda::std::numeric_limits<int>::max();
  }

public:
  //! @param __configs Gets an entry for each shape.
  //! @pre There is work, and there are fewer than 2^31 copies.
  _BARRIER_EXT_HOST_API __selector(const __copy_work& __work,
                                   const __device_traits& __device,
                                   ::cuda::std::span<const __tensor_shape> __shapes,
                                   ::cuda::std::span<__agent_config> __configs) noexcept
      : __work_(__work)
      , __device_(__device)
      , __shapes_(__shapes)
      , __configs_(__configs)
      , __positions_(__work.__index_rows_ * __work.__columns_)
  {
    double __most = 0;
    for (::cuda::std::size_t __i = 0; __i < __shapes.size(); ++__i)
    {
      const __tensor_shape& __shape = __shapes[__i];
      const double __own            = static_cast<double>(__positions_) * static_cast<double>(__shape.__row_bytes_)
                                      * static_cast<double>(__shape.__copies_);
      __largest_                    = __own > __most ? __i : __largest_;
      __most                        = ::cuda::std::max(__most, __own);
      __bytes_ += __own;
      __words_ += __own / __word_size(__shape);
      __copies_ += __shape.__copies_;
      __is_aligned_ = __is_aligned_ && __shape.__alignment_ >= 16;
    }
  }

  //! @pre With `copy_method::bulk`, all is aligned to 16 bytes and the device runs code for sm_90.
  [[nodiscard]] _BARRIER_EXT_HOST_API __launch_config __select() const noexcept
  {
    const int __plain_limit = __block_limit(__tuning::__plain_blocks_for_host_memory);
    const int __bulk_limit  = __block_limit(__tuning::__bulk_blocks_for_host_memory);
    if (__work_.__method_ != copy_method::bulk)
    {
      const bool __is_small       = __words_ <= ::cuda::std::min(__tuning::__most_words_for_threads,
                                                                 1.0 * __plain_limit * __tuning::__small_call_threads)
                                    && !(__work_.__combines_ && __merges_repeats());
      __launch_config __plain     = __select_plain(__is_small);
      const bool __grid_is_capped = __full_grid(__plain.__threads_) > __plain_limit;
      const bool __may_use_bulk =
        __work_.__method_ == copy_method::automatic && __is_aligned_ && __device_.__runs_hopper_code_ && !__is_small;
      if (!__may_use_bulk
          || !(__grid_is_capped ? __shapes_[__largest_].__row_bytes_ > __tuning::__longest_row_without_deep_bulk
                                : __prefer_bulk()))
      {
        __plain.__threads_ = __grid_is_capped ? __most_threads : __plain.__threads_;
        return __size_grid(__plain, __plain_limit);
      }
    }
    const __launch_config __bulk = __select_bulk_for_whole_gpu();
    return __size_grid(__full_grid(__bulk.__threads_) > __bulk_limit ? __select_deep_bulk(__bulk_limit) : __bulk,
                       __bulk_limit);
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_SELECT_H
