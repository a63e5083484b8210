//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_APPLYPRIORITY_H
#define _CUDA___BARRIER_EXT_PTX_APPLYPRIORITY_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/ptx/address_space.h>

#if _BARRIER_EXT_HAS_PTX()

_BARRIER_EXT_BEGIN_NAMESPACE

//! Gives a line of L2 the normal priority. Needs sm_80.
//! @pre `__line` is aligned to 128 bytes.
_BARRIER_EXT_DEVICE_API inline void __restore_priority(const void* __line) noexcept
{
  asm volatile("applypriority.global.L2::evict_normal [%0], 128;"
               :
               : "l"(::cuda::barrier_ext::__global_address(__line))
               : "memory");
}

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_PTX()

#endif // _CUDA___BARRIER_EXT_PTX_APPLYPRIORITY_H
