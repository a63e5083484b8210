//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_MBARRIER_INVAL_H
#define _CUDA___BARRIER_EXT_PTX_MBARRIER_INVAL_H

#include <cuda/__barrier_ext/ptx/address_space.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA()

_BARRIER_EXT_BEGIN_NAMESPACE

//! Ends a barrier's life, and returns the bytes that it leaves. Those of a live barrier read as 0. Needs sm_80.
[[nodiscard]] _BARRIER_EXT_DEVICE_API inline ::cuda::std::uint64_t
__invalidate_and_read(::cuda::std::uint64_t* __bar) noexcept
{
  ::cuda::std::uint64_t __bits = 0;
  asm volatile("mbarrier.inval.shared.b64 [%1];\n\t"
               "ld.volatile.shared.b64 %0, [%1];"
               : "=l"(__bits)
               : "r"(::cuda::barrier_ext::__shared_address(__bar))
               : "memory");
  return __bits;
}

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA()

#endif // _CUDA___BARRIER_EXT_PTX_MBARRIER_INVAL_H
