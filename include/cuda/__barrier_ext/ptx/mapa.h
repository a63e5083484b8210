//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_MAPA_H
#define _CUDA___BARRIER_EXT_PTX_MAPA_H

// `mapa` on a shared address. The intrinsic takes a generic one, which costs a read of a special register each time.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/ptx/address_space.h>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_PTX()

_BARRIER_EXT_BEGIN_NAMESPACE

//! The counterpart of `__own` in block `__rank`, only for `cuda::ptx`, which turns it back. Needs sm_90.
template <class _Tp>
[[nodiscard]] _BARRIER_EXT_DEVICE_API _Tp* __mapa(_Tp* __own, ::cuda::std::uint32_t __rank) noexcept
{
  ::cuda::std::uint32_t __mapped = 0;
  asm("mapa.shared::cluster.u32 %0, %1, %2;"
      : "=r"(__mapped)
      : "r"(::cuda::barrier_ext::__shared_address(__own)), "r"(__rank));
  return static_cast<_Tp*>(::__cvta_shared_to_generic(__mapped));
}

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_PTX()

#endif // _CUDA___BARRIER_EXT_PTX_MAPA_H
