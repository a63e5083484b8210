//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_TENSOR_PLACE_H
#define _CUDA___BARRIER_EXT_PTX_TENSOR_PLACE_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

enum class __tensor_mode
{
  __tile,
  __im2col,
  __four_rows //!< gather4 and scatter4, which need sm_100. The coordinates are a column and four rows.
};

//! The global side of a tensor copy. The fastest dimension comes first.
template <__tensor_mode _Mode, ::cuda::std::size_t _Count>
struct __tensor_place
{
  const void* __map_;
  ::cuda::std::int32_t __at_[_Count];
  ::cuda::std::uint16_t __offsets_[3];

  [[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::int32_t __at_or_zero(::cuda::std::size_t __i) const noexcept
  {
    return __i < _Count ? __at_[__i] : 0;
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PTX_TENSOR_PLACE_H
