//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_TENSORS_H
#define _CUDA___BARRIER_EXT_ALGORITHM_TENSORS_H

#include <cuda/__barrier_ext/config/macros.h>

_BARRIER_EXT_BEGIN_NAMESPACE

//! @brief What `tensors` returns.
template <class... _Rows>
struct tensor_list
{};

template <class _First, class... _Rest>
struct tensor_list<_First, _Rest...>
{
  _First __first_;
  tensor_list<_Rest...> __rest_;
};

[[nodiscard]] _BARRIER_EXT_HOST_API constexpr tensor_list<> tensors() noexcept
{
  return {};
}

//! @brief Several `Rows` arguments, of any widths and element types, that one launch moves under the same indices.
//! @param __first, __rest Each is `Rows`, or a host array of them with `size()` and `operator[]`. They are copied.
template <class _First, class... _Rest>
[[nodiscard]] _BARRIER_EXT_HOST_API constexpr tensor_list<_First, _Rest...> tensors(const _First& __first,
                                                                                    const _Rest&... __rest)
{
  return {__first, tensors(__rest...)};
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_TENSORS_H
