//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TYPES_ROW_PAIR_H
#define _CUDA___BARRIER_EXT_TYPES_ROW_PAIR_H

// The two `Rows` arguments of a call, as checked views of bytes.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/address.h>
#include <cuda/__barrier_ext/types/element.h>
#include <cuda/__barrier_ext/types/row_arguments.h>
#include <cuda/__barrier_ext/types/rows.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>

_BARRIER_EXT_BEGIN_NAMESPACE

//! Both sides of a copy in bytes, under the promise that they share.
template <::cuda::std::size_t _Align>
struct __row_pair
{
  rows_view<unsigned char, _Align> __dst_;
  rows_view<const unsigned char, _Align> __src_;

  //! The widest word in which every row can be copied whole.
  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __word_size() const noexcept
  {
    if constexpr (_Align >= __bulk_alignment)
    {
      return __bulk_alignment;
    }
    else
    {
      return ::cuda::barrier_ext::__widest_word(
        ::cuda::barrier_ext::__address(__dst_.data()) | ::cuda::barrier_ext::__address(__src_.data())
        | static_cast<::cuda::std::uintptr_t>(__dst_.width() | __dst_.stride() | __src_.stride()));
    }
  }
};

template <class _Byte, ::cuda::std::size_t _NewAlign, class _Tp, ::cuda::std::size_t _Align>
[[nodiscard]] _BARRIER_EXT_API rows_view<_Byte, _NewAlign> __as_bytes(const rows_view<_Tp, _Align>& __rows) noexcept
{
  return {reinterpret_cast<_Byte*>(__rows.data()),
          __rows.count(),
          static_cast<::cuda::std::ptrdiff_t>(__rows.width() * sizeof(_Tp)),
          static_cast<::cuda::std::ptrdiff_t>(__rows.stride() * sizeof(_Tp))};
}

//! What a public function calls its destination and its source.
struct __argument_names
{
  const char* __dst_;
  const char* __src_;
};

//! A copy without indices has one shape on both sides.
template <class _Check, ::cuda::std::size_t _Align>
_BARRIER_EXT_API void __check_same_count(_Check __check, const __row_pair<_Align>& __rows)
{
  const ::cuda::std::ptrdiff_t __count = __rows.__dst_.count();
  __check(__count == __rows.__src_.count(), "dst", "has %lld rows, but src has %lld", __count, __rows.__src_.count());
}

//! A reduction takes whole elements of `__unit` bytes, which a pointer that was cast may not point to.
template <class _Check, ::cuda::std::size_t _Align>
_BARRIER_EXT_API void
__check_units(_Check __check, __argument_names __names, const __row_pair<_Align>& __rows, ::cuda::std::size_t __unit)
{
  if (__check.__enabled() && __unit > 1 && !__rows.__dst_.empty() && !__rows.__src_.empty())
  {
    ::cuda::barrier_ext::__check_pointer(__check, __names.__dst_, __rows.__dst_.data(), __unit);
    ::cuda::barrier_ext::__check_pointer(__check, __names.__src_, __rows.__src_.data(), __unit);
  }
}

template <class _To, class _From>
_BARRIER_EXT_API constexpr void __check_element_types() noexcept
{
  static_assert(!::cuda::std::is_const_v<_To>, "cuda::barrier_ext: the destination's elements must not be const");
  static_assert(::cuda::std::is_same_v<const _To, const _From>,
                "cuda::barrier_ext: the destination and the source must have one element type");
  static_assert(__is_copied_as_bytes<_To>,
                "cuda::barrier_ext: the element type must be trivially copyable, or an aggregate that would be but for "
                "its __half2 or __nv_bfloat162; view any other as rows of bytes");
}

//! Applies the rules that every copy of rows shares, and drops the element type.
template <class _Check, class _Dst, class _Src>
[[nodiscard]] _BARRIER_EXT_API auto
__pair_rows(_Check __check, __argument_names __names, const _Dst& __dst_argument, const _Src& __src_argument)
{
  auto __dst = ::cuda::barrier_ext::__as_rows(__check, __names.__dst_, __dst_argument);
  auto __src = ::cuda::barrier_ext::__as_rows(__check, __names.__src_, __src_argument);

  ::cuda::barrier_ext::__check_element_types<typename decltype(__dst)::element_type,
                                             typename decltype(__src)::element_type>();

  if (__check.__enabled())
  {
    ::cuda::barrier_ext::__check_rows(__check, __names.__dst_, __dst);
    ::cuda::barrier_ext::__check_rows(__check, __names.__src_, __src);
    ::cuda::barrier_ext::__check_destination_rows(__check, __names.__dst_, __dst, __src.width());
  }

  constexpr ::cuda::std::size_t __to_align   = decltype(__dst)::alignment;
  constexpr ::cuda::std::size_t __from_align = decltype(__src)::alignment;
  constexpr ::cuda::std::size_t __align      = __to_align < __from_align ? __to_align : __from_align;
  return __row_pair<__align>{::cuda::barrier_ext::__as_bytes<unsigned char, __align>(__dst),
                             ::cuda::barrier_ext::__as_bytes<const unsigned char, __align>(__src)};
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_TYPES_ROW_PAIR_H
