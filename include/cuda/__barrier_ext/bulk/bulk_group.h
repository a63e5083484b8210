//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_BULK_BULK_GROUP_H
#define _CUDA___BARRIER_EXT_BULK_BULK_GROUP_H

// A bulk group belongs to the thread that committed it. Below sm_90 and on the host, a store is done when its call
// returns, and these calls do nothing.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/ptx>

_BARRIER_EXT_BEGIN_NAMESPACE

//! @brief Closes a group over this thread's uncommitted stores. The group may be empty.
_BARRIER_EXT_API inline void cp_async_bulk_commit_group() noexcept
{
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::ptx::cp_async_bulk_commit_group();))
}

//! @brief Waits until all but this thread's newest `_Pending` groups have read their source, which may then be reused.
template <int _Pending>
_BARRIER_EXT_API void cp_async_bulk_wait_group_read() noexcept
{
  static_assert(_Pending >= 0, "cuda::barrier_ext: the number of groups left pending must not be negative");
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::ptx::cp_async_bulk_wait_group_read(::cuda::ptx::n32_t<_Pending>{});))
}

//! @brief Waits until all but this thread's newest `_Pending` groups have written their destination.
template <int _Pending>
_BARRIER_EXT_API void cp_async_bulk_wait_group() noexcept
{
  static_assert(_Pending >= 0, "cuda::barrier_ext: the number of groups left pending must not be negative");
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::ptx::cp_async_bulk_wait_group(::cuda::ptx::n32_t<_Pending>{});))
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_BULK_BULK_GROUP_H
