//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_COPY_SMALL_COPY_H
#define _CUDA___BARRIER_EXT_ALGORITHM_COPY_SMALL_COPY_H

// A small call is bound by latency: each step between its launch and its stores shows in its time. So it has a way of its own,
// with a thread for each word, 32-bit arithmetic, and no parameter whose address depends on another. The rows of all its
// tensors are laid end to end, and count as one row of words.

#include <cuda/__barrier_ext/algorithm/copy/divisor.h>
#include <cuda/__barrier_ext/algorithm/copy/tuning.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/index_policy.h>
#include <cuda/__barrier_ext/types/word.h>
#include <cuda/std/bit>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/utility>

#if _BARRIER_EXT_HAS_CUDA()

_BARRIER_EXT_BEGIN_NAMESPACE

template <bool _IsStrided>
struct __small_side
{
  unsigned char* __data_          = nullptr;
  ::cuda::std::ptrdiff_t __rows_  = 0;
  ::cuda::std::ptrdiff_t __pitch_ = 0;

  [[nodiscard]] _BARRIER_EXT_API unsigned char*
  __at(::cuda::std::ptrdiff_t __row, ::cuda::std::uint32_t, ::cuda::std::uint32_t __byte) const noexcept
  {
    return __data_ + __byte + __row * __pitch_;
  }
};

//! @pre It has fewer than 2^31 rows.
template <>
struct __small_side<true>
{
  unsigned char* __data_                 = nullptr;
  ::cuda::std::ptrdiff_t __rows_         = 0;
  ::cuda::std::ptrdiff_t __pitch_        = 0;
  ::cuda::std::ptrdiff_t __page_stride_  = 0;
  ::cuda::std::ptrdiff_t __piece_stride_ = 0;
  __short_divisor __page_rows_;

  [[nodiscard]] _BARRIER_EXT_API unsigned char*
  __at(::cuda::std::ptrdiff_t __row, ::cuda::std::uint32_t __piece, ::cuda::std::uint32_t __byte) const noexcept
  {
    auto __in_page                     = static_cast<::cuda::std::uint32_t>(__row);
    const ::cuda::std::uint32_t __page = __page_rows_.__split(__in_page);
    return __data_ + __byte + __piece * __piece_stride_ + __page * __page_stride_ + __in_page * __pitch_;
  }
};

template <bool _IsStrided>
struct __small_tensor
{
  ::cuda::std::uint32_t __first_word_ = ~0u; //!< In the row of all tensors.
  ::cuda::std::uint32_t __word_size_  = 0;
  __small_side<_IsStrided> __dst_;
  __small_side<_IsStrided> __src_;
  __short_divisor __piece_words_;
};

template <bool _IsStrided, int _Tensors>
struct __small_copy
{
  static constexpr int __most_tensors = _Tensors;

  ::cuda::std::uint32_t __most_index_rows_ = 0; //!< With more, the call is not small.
  bool __has_wide_words_                   = false; //!< All have 16 bytes.
  __short_divisor __row_words_;
  __short_divisor __columns_;
  __small_tensor<_IsStrided> __tensors_[_Tensors];

  //! @pre `__index_rows` is at most `__most_index_rows_`.
  template <class _Maps>
  _BARRIER_EXT_DEVICE_API void __run(const _Maps& __maps, ::cuda::std::ptrdiff_t __index_rows) const noexcept
  {
    const ::cuda::std::uint32_t __words = static_cast<::cuda::std::uint32_t>(__index_rows)
                                          * (_Maps::__has_columns ? __columns_.__value() : 1) * __row_words_.__value();
    if constexpr (_Maps::__call::__store_op::__widest == 16)
    {
      if (__has_wide_words_)
      {
        return __words <= __tuning::__most_single_words ? __move<16, 1>(__maps, __words)
                                                        : __move<16, 2>(__maps, __words);
      }
    }
    __move<0, 1>(__maps, __words);
  }

private:
  //! One word on its way. With a `_Size` of 0, that is the tensor's.
  template <class _Maps, ::cuda::std::uint32_t _Size>
  class __transfer
  {
    using _StoreOp = typename _Maps::__call::__store_op;

    const _Maps& __maps_;
    __small_tensor<_IsStrided> __tensor_;
    ::cuda::std::uint32_t __position_;
    ::cuda::std::uint32_t __piece_ = 0;
    ::cuda::std::uint32_t __byte_;
    decltype(::cuda::std::declval<const _Maps&>().__dst_.__fetch(0)) __dst_index_;
    decltype(::cuda::std::declval<const _Maps&>().__src_.__fetch(0)) __src_index_;
    ::cuda::std::ptrdiff_t __src_row_ = __no_row;
    __word<16> __value_{};

    //! Tries each size from `_Own` down.
    template <::cuda::std::uint32_t _Own = _StoreOp::__widest>
    _BARRIER_EXT_DEVICE_API void __access(bool __stores, unsigned char* __at) noexcept
    {
      if constexpr (_Own > _StoreOp::__narrowest && _Size == 0)
      {
        if (__tensor_.__word_size_ != _Own)
        {
          return __access<_Own / 2>(__stores, __at);
        }
      }
      auto __parts = ::cuda::std::bit_cast<__elements<__word<_Own>, 16>>(__value_);
      if (__stores)
      {
        return _StoreOp::__write(__at, __parts.__at_[0]);
      }
      __parts.__at_[0] = ::cuda::barrier_ext::__load_word<_Own>(__at);
      __value_         = ::cuda::std::bit_cast<__word<16>>(__parts);
    }

  public:
    //! Starts the loads of its indices.
    _BARRIER_EXT_DEVICE_API
    __transfer(const __small_copy& __copy, const _Maps& __maps, ::cuda::std::uint32_t __number) noexcept
        : __maps_(__maps)
        , __tensor_(__copy.__tensors_[0])
        , __position_(__copy.__row_words_.__split(__number))
    {
      ::cuda::std::uint32_t __column    = _Maps::__has_columns ? __position_ : 0;
      const ::cuda::std::uint32_t __row = _Maps::__has_columns ? __copy.__columns_.__split(__column) : __position_;
      __dst_index_                      = __maps.__dst_.__fetch(__row, __column);
      __src_index_                      = __maps.__src_.__fetch(__row, __column);
#  pragma unroll
      for (int __i = 1; __i < _Tensors; ++__i)
      {
        if (__number >= __copy.__tensors_[__i].__first_word_)
        {
          __tensor_ = __copy.__tensors_[__i];
        }
      }
      __number -= _Tensors > 1 ? __tensor_.__first_word_ : 0;
      __piece_ = _IsStrided ? __tensor_.__piece_words_.__split(__number) : 0;
      __byte_  = __number * (_Size != 0 ? _Size : __tensor_.__word_size_);
    }

    _BARRIER_EXT_DEVICE_API void __resolve_source() noexcept
    {
      __src_row_ = __maps_.__src_row(__src_index_, __position_, __tensor_.__src_.__rows_);
    }

    _BARRIER_EXT_DEVICE_API void __load() noexcept
    {
      if (__src_row_ != __no_row)
      {
        __access(false, __tensor_.__src_.__at(__src_row_, __piece_, __byte_));
      }
    }

    _BARRIER_EXT_DEVICE_API void __store() noexcept
    {
      if (const ::cuda::std::ptrdiff_t __row = __maps_.__dst_row(__dst_index_, __position_, __tensor_.__dst_.__rows_);
          __maps_.__writes(__row, __src_row_))
      {
        __access(true, __tensor_.__dst_.__at(__row, __piece_, __byte_));
      }
    }
  };

  template <::cuda::std::uint32_t _Size, ::cuda::std::uint32_t _Words, class _Maps>
  _BARRIER_EXT_DEVICE_API void __move(const _Maps& __maps, ::cuda::std::uint32_t __words) const noexcept
  {
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint32_t __number = blockIdx.x * blockDim.x * _Words + threadIdx.x; __number < __words;
         __number += gridDim.x * blockDim.x * _Words)
    {
      __transfer<_Maps, _Size> __first(*this, __maps, __number);
      if constexpr (_Words == 1)
      {
        __first.__resolve_source();
        __first.__load();
        __first.__store();
      }
      else
      {
        const bool __has_second = __number + blockDim.x < __words;
        __transfer<_Maps, _Size> __second(*this, __maps, __has_second ? __number + blockDim.x : __number);
        __first.__resolve_source();
        __second.__resolve_source();
        __first.__load();
        __second.__load();
        __first.__store();
        if (__has_second)
        {
          __second.__store();
        }
      }
    }
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_COPY_SMALL_COPY_H
