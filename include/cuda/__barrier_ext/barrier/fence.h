//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_BARRIER_FENCE_H
#define _CUDA___BARRIER_EXT_BARRIER_FENCE_H

// Bulk copies reach memory through the async proxy, and ordinary accesses through the generic one. Only a proxy fence
// orders one against the other. Below sm_90 and on the host there is one proxy, and these calls do nothing.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/ptx>

_BARRIER_EXT_BEGIN_NAMESPACE

//! @brief Orders this thread's ordinary accesses with bulk copies, in every space. It synchronises no threads.
_BARRIER_EXT_API inline void fence_proxy_async() noexcept
{
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::ptx::fence_proxy_async();))
}

//! @brief As `fence_proxy_async`, for this block's shared memory only.
_BARRIER_EXT_API inline void fence_proxy_async_shared_cta() noexcept
{
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::ptx::fence_proxy_async(::cuda::ptx::space_shared_t{});))
}

//! @brief As `fence_proxy_async`, for global memory only.
_BARRIER_EXT_API inline void fence_proxy_async_global() noexcept
{
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::ptx::fence_proxy_async(::cuda::ptx::space_global_t{});))
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_BARRIER_FENCE_H
