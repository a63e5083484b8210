//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_GROUP_WARPGROUP_H
#define _CUDA___BARRIER_EXT_GROUP_WARPGROUP_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/assertion.h>
#include <cuda/__barrier_ext/ptx/named_barrier.h>
#include <cuda/__barrier_ext/types/group.h>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA()

_BARRIER_EXT_BEGIN_NAMESPACE

//! @brief The four warps that make a `wgmma` together, as a group for any level 2 call.
class warpgroup : public __subgroup
{
  ::cuda::std::uint32_t __index_;
  ::cuda::std::uint32_t __barrier_;

public:
  //! @brief The warpgroup of this thread. All its threads must make it, with the same argument.
  //! @param __first_barrier Warpgroup `i` syncs on the named barrier `__first_barrier + i`, which must be from 1 to 15.
  _BARRIER_EXT_DEVICE_API explicit warpgroup(::cuda::std::uint32_t __first_barrier = 1) noexcept
  {
    const __assertion __check{"warpgroup"};
    const ::cuda::std::uint32_t __rank = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
    __check(__rank / size() < ::cuda::barrier_ext::__block_threads() / size(),
            "this thread",
            "is in no whole warpgroup: the block has %lld threads",
            ::cuda::barrier_ext::__block_threads());
    __self_    = {__rank % size(), size(), true, true};
    __index_   = ::__shfl_sync(~0u, __rank / size(), 0); // So that ptxas may keep it in a uniform register.
    __barrier_ = __first_barrier + __index_;
    __check(__first_barrier >= 1 && __first_barrier <= 15 - __index_,
            "first_barrier",
            "is %lld, but the barrier of warpgroup %lld must be from 1 to 15",
            __first_barrier,
            __index_);
  }

  [[nodiscard]] _BARRIER_EXT_DEVICE_API static constexpr ::cuda::std::uint32_t size() noexcept
  {
    return 128;
  }

  [[nodiscard]] _BARRIER_EXT_DEVICE_API ::cuda::std::uint32_t thread_rank() const noexcept
  {
    return __self_.__rank_;
  }

  //! @brief Which of the block's warpgroups it is.
  [[nodiscard]] _BARRIER_EXT_DEVICE_API ::cuda::std::uint32_t index() const noexcept
  {
    return __index_;
  }

  _BARRIER_EXT_DEVICE_API void sync() const noexcept
  {
    ::__syncwarp(); // In unoptimised code, diverged lanes can hang here as in `thread_block::sync`: see `__sync`.
    ::cuda::barrier_ext::__sync_warpgroup(__barrier_);
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA()

#endif // _CUDA___BARRIER_EXT_GROUP_WARPGROUP_H
