//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_GROUP_FENCE_AND_SYNC_H
#define _CUDA___BARRIER_EXT_GROUP_FENCE_AND_SYNC_H

// The step before every copy out of shared memory.

#include <cuda/__barrier_ext/barrier/fence.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/assertion.h>
#include <cuda/__barrier_ext/types/group.h>

_BARRIER_EXT_BEGIN_NAMESPACE

//! Makes what the members have written to shared memory ready to be copied.
template <class _Group>
[[nodiscard]] _BARRIER_EXT_API __member __fence_and_sync(__assertion __check, const _Group& __group) noexcept
{
  const __member __self = ::cuda::barrier_ext::__member_of(__check, __group);
  ::cuda::barrier_ext::fence_proxy_async_shared_cta();
  ::cuda::barrier_ext::__sync(__group);
  return __self;
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_GROUP_FENCE_AND_SYNC_H
