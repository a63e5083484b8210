//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TYPES_WORD_H
#define _CUDA___BARRIER_EXT_TYPES_WORD_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>

#if _BARRIER_EXT_HAS_HOST()
#  include <cstring>
#endif // _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_NAMESPACE

//! What one ordinary load or store moves: 1, 2, 4, 8 or 16 aligned bytes. It may alias the user's type.
template <::cuda::std::size_t _Size>
struct _BARRIER_EXT_MAY_ALIAS __word
{
  // An array of bytes would take a register for each.
  using __part =
    ::cuda::std::conditional_t<_Size == 1,
                               ::cuda::std::uint8_t,
                               ::cuda::std::conditional_t<_Size == 2, ::cuda::std::uint16_t, ::cuda::std::uint32_t>>;
  alignas(_Size) __part __parts_[_Size / sizeof(__part)];

  [[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::uint32_t __part_or_zero(::cuda::std::size_t __i) const noexcept
  {
    return __i < _Size / sizeof(__part) ? __parts_[__i] : 0;
  }
};

//! A word as the `_Tp`s that it holds, through `bit_cast`.
template <class _Tp, ::cuda::std::size_t _Size>
struct __elements
{
  _Tp __at_[_Size / sizeof(_Tp)];
};

#if _BARRIER_EXT_HAS_HOST()
//! A copy picks its word at run time, and GCC would warn that the wider ones overrun a small array. So the pointers are
//! volatile, which hides what they point to. A pragma would be lost in a precompiled header.
template <::cuda::std::size_t _Size>
_BARRIER_EXT_HOST_API void __copy_on_host(void* __dst, const void* __src) noexcept
{
  void* const volatile __to         = __dst;
  const void* const volatile __from = __src;
  ::std::memcpy(__to, __from, _Size);
}
#endif // _BARRIER_EXT_HAS_HOST()

template <::cuda::std::size_t _Size>
[[nodiscard]] _BARRIER_EXT_API __word<_Size> __load_word(const void* __src) noexcept
{
  __word<_Size> __value;
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (::cuda::barrier_ext::__copy_on_host<_Size>(&__value, __src);),
                    (__value = *static_cast<const __word<_Size>*>(__src);))
  return __value;
}

template <::cuda::std::size_t _Size>
_BARRIER_EXT_API void __store_word(void* __dst, const __word<_Size>& __value) noexcept
{
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (::cuda::barrier_ext::__copy_on_host<_Size>(__dst, &__value);),
                    (*static_cast<__word<_Size>*>(__dst) = __value;))
}

template <::cuda::std::size_t _Size>
_BARRIER_EXT_API void __copy_word(void* __dst, const void* __src) noexcept
{
  ::cuda::barrier_ext::__store_word(__dst, ::cuda::barrier_ext::__load_word<_Size>(__src));
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_TYPES_WORD_H
