//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_CLUSTER_RECEIVERS_H
#define _CUDA___BARRIER_EXT_CLUSTER_RECEIVERS_H

#include <cuda/__barrier_ext/cluster/mask.h>
#include <cuda/__barrier_ext/cluster/peers.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/assertion.h>
#include <cuda/std/bit>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! The blocks that all make a level 2 multicast, and share its sending. This block is one of them.
struct __receivers
{
  cluster_mask __mask_;
  ::cuda::std::uint32_t __count_;
  ::cuda::std::uint32_t __place_; //!< This block's, among them.

  _BARRIER_EXT_API __receivers(__assertion __check, cluster_mask __mask) noexcept
      : __mask_(__mask)
      , __count_(static_cast<::cuda::std::uint32_t>(::cuda::std::popcount(__mask.bits())))
      , __place_(static_cast<::cuda::std::uint32_t>(
          ::cuda::std::popcount(__mask.bits() & ((1u << ::cuda::barrier_ext::__own_rank()) - 1))))
  {
    const ::cuda::std::uint32_t __rank = ::cuda::barrier_ext::__own_rank();
    ::cuda::barrier_ext::__check_mask(__check, __mask);
    __check(__mask.contains(__rank), "mask", "is 0x%llx, which lacks the calling block, %lld", __mask.bits(), __rank);
  }

  //! True in one of the blocks that ask with the same key. Keys in any regular pattern spread over all of them.
  [[nodiscard]] _BARRIER_EXT_API bool __is_picked_by(::cuda::std::uint32_t __key) const noexcept
  {
    constexpr ::cuda::std::uint32_t __golden_ratio = 0x9E3779B9;
    const ::cuda::std::uint32_t __hash             = __key * __golden_ratio;
    return (::cuda::std::uint64_t{__hash} * __count_) >> 32 == __place_;
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_CLUSTER_RECEIVERS_H
