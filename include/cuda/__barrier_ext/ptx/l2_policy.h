//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_L2_POLICY_H
#define _CUDA___BARRIER_EXT_PTX_L2_POLICY_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/cache_hint.h>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! The operand of `.L2::cache_hint`, if there is one. Only a GPU can make it, as its encoding is not documented.
struct __l2_policy
{
  bool __present_;
  ::cuda::std::uint64_t __bits_;

#if _BARRIER_EXT_HAS_PTX()
  //! Needs sm_80.
  [[nodiscard]] _BARRIER_EXT_DEVICE_API static __l2_policy __create(const cache_hint& __hint) noexcept
  {
    ::cuda::std::uint64_t __bits = 0;
    switch (__hint.__kind_)
    {
      case cache_hint::__kind::__none:
        // With `-rdc`, nvcc would load the value of `{}` from global memory, and so keep both forms of an instruction.
        break;
      case cache_hint::__kind::__first:
        asm("createpolicy.fractional.L2::evict_first.b64 %0, %1;" : "=l"(__bits) : "f"(__hint.__fraction_));
        break;
      case cache_hint::__kind::__last:
        asm("createpolicy.fractional.L2::evict_last.b64 %0, %1;" : "=l"(__bits) : "f"(__hint.__fraction_));
        break;
      case cache_hint::__kind::__normal:
        asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(__bits));
        break;
      case cache_hint::__kind::__property:
        asm("createpolicy.cvt.L2.b64 %0, %1;" : "=l"(__bits) : "l"(__hint.__property_));
        break;
    }
    return {__hint.__kind_ != cache_hint::__kind::__none, __bits};
  }
#elif _BARRIER_EXT_IS_SIMULATED()
  [[nodiscard]] static __l2_policy __create(const cache_hint& __hint) noexcept
  {
    return {__hint.__kind_ != cache_hint::__kind::__none,
            __hint.__property_ + static_cast<::cuda::std::uint64_t>(__hint.__fraction_)}; // Nothing reads the bits.
  }
#endif // _BARRIER_EXT_HAS_PTX()

  [[nodiscard]] _BARRIER_EXT_API static __l2_policy __of([[maybe_unused]] const cache_hint& __hint) noexcept
  {
    NV_IF_ELSE_TARGET(NV_PROVIDES_SM_90, (return __create(__hint);), (return {};))
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PTX_L2_POLICY_H
