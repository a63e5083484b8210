//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_CLUSTER_PEERS_H
#define _CUDA___BARRIER_EXT_CLUSTER_PEERS_H

// The blocks of a cluster, which are each other's peers. A launch with no cluster has clusters of one block.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/assertion.h>
#include <cuda/__barrier_ext/ptx/address_space.h>
#include <cuda/__barrier_ext/ptx/unsupported.h>
#include <cuda/ptx>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

[[nodiscard]] _BARRIER_EXT_API inline ::cuda::std::uint32_t __own_rank() noexcept
{
  ::cuda::std::uint32_t __rank = 0;
  _BARRIER_EXT_IN_CLUSTER((__rank = ::cuda::ptx::get_sreg_cluster_ctarank();))
  return __rank;
}

[[nodiscard]] _BARRIER_EXT_API inline ::cuda::std::uint32_t __cluster_blocks() noexcept
{
  ::cuda::std::uint32_t __blocks = 1;
  _BARRIER_EXT_IN_CLUSTER((__blocks = ::cuda::ptx::get_sreg_cluster_nctarank();))
  return __blocks;
}

//! Every thread of the cluster calls it, though not from the same place. It releases and acquires.
//! It joins each warp first, for the reason that `__sync` gives.
_BARRIER_EXT_API inline void __sync_cluster() noexcept
{
  _BARRIER_EXT_IN_CLUSTER((::__syncwarp(); ::cuda::ptx::barrier_cluster_arrive(); ::cuda::ptx::barrier_cluster_wait();))
}

//! What lies in block `__rank` where `__own` lies in this block's shared memory.
template <class _Tp>
[[nodiscard]] _BARRIER_EXT_API _Tp* __in_peer(_Tp* __own, [[maybe_unused]] ::cuda::std::uint32_t __rank) noexcept
{
  void* __mapped = __own;
  _BARRIER_EXT_IN_CLUSTER((__mapped = ::__cluster_map_shared_rank(::cuda::barrier_ext::__opaque(__mapped), __rank);))
  return static_cast<_Tp*>(__mapped);
}

//! The rank of the block whose shared memory holds `__ptr`.
[[nodiscard]] _BARRIER_EXT_API inline ::cuda::std::uint32_t __block_of([[maybe_unused]] const void* __ptr) noexcept
{
  ::cuda::std::uint32_t __rank = 0;
  NV_IF_TARGET(NV_PROVIDES_SM_90, (__rank = ::__cluster_query_shared_rank(::cuda::barrier_ext::__opaque(__ptr));))
  return __rank;
}

_BARRIER_EXT_API inline void __check_rank(__assertion __check, ::cuda::std::ptrdiff_t __rank) noexcept
{
  const ::cuda::std::ptrdiff_t __last = ::cuda::barrier_ext::__cluster_blocks() - 1;
  __check(
    0 <= __rank && __rank <= __last, "rank", "must be from 0 to %lld in this cluster, but is %lld", __last, __rank);
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_CLUSTER_PEERS_H
