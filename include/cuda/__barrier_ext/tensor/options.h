//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TENSOR_OPTIONS_H
#define _CUDA___BARRIER_EXT_TENSOR_OPTIONS_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/std/array>
#include <cuda/std/cstddef>

_BARRIER_EXT_BEGIN_NAMESPACE

//! @brief How much L2 fetches around what a load asks for. It never changes a result.
enum class l2_promotion
{
  none,
  bytes_64,
  bytes_128,
  bytes_256
};

//! @brief What a load gives for an element outside the tensor.
enum class oob_fill
{
  zero,
  nan //!< For `float`, `double`, `__half` and `__nv_bfloat16`.
};

template <::cuda::std::size_t _Rank>
[[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::array<int, _Rank> __unit_strides() noexcept
{
  ::cuda::std::array<int, _Rank> __strides{};
  for (int& __stride : __strides)
  {
    __stride = 1;
  }
  return __strides;
}

//! @brief What a map's type does not say. All members have defaults, and new ones come last.
template <::cuda::std::size_t _Rank>
struct tensor_map_options
{
  l2_promotion promotion = l2_promotion::none;
  oob_fill fill          = oob_fill::zero;

  //! The step, from 1 to 8, between the elements that a copy takes along each dimension. The box counts those that it
  //! takes, so a step changes neither the tile nor its bytes. The contiguous dimension has step 1.
  ::cuda::std::array<int, _Rank> element_strides = ::cuda::barrier_ext::__unit_strides<_Rank>();
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_TENSOR_OPTIONS_H
