//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_WARP_H
#define _CUDA___BARRIER_EXT_ALGORITHM_WARP_H

#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/group.h>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA()

_BARRIER_EXT_BEGIN_NAMESPACE

//! A warp, in a block that has the lanes in x and the warps in y.
struct __warp
{
  static constexpr ::cuda::std::uint32_t __lanes = 32;
  static constexpr ::cuda::std::uint32_t __all   = ~0u;

  [[nodiscard]] _BARRIER_EXT_DEVICE_API static constexpr ::cuda::std::uint32_t size() noexcept
  {
    return __lanes;
  }

  [[nodiscard]] _BARRIER_EXT_DEVICE_API static ::cuda::std::uint32_t thread_rank() noexcept
  {
    const ::cuda::std::uint32_t __lane = threadIdx.x;
    _BARRIER_EXT_ASSUME(__lane < __lanes);
    return __lane;
  }

  _BARRIER_EXT_DEVICE_API static void sync() noexcept
  {
    ::__syncwarp();
  }
};

template <>
inline constexpr bool __is_made_of_warps<__warp> = true;

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_WARP_H
