//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_CLUSTER_PEER_TRANSFER_H
#define _CUDA___BARRIER_EXT_CLUSTER_PEER_TRANSFER_H

// The transfers of a group's copies into a peer. Their `dst` is the counterpart in this block.

#include <cuda/__barrier_ext/bulk/reduce_word.h>
#include <cuda/__barrier_ext/cluster/arrive.h>
#include <cuda/__barrier_ext/cluster/peer_barrier.h>
#include <cuda/__barrier_ext/cluster/peer_copy.h>
#include <cuda/__barrier_ext/cluster/peers.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/ptx/unsupported.h>
#include <cuda/__barrier_ext/types/word.h>
#include <cuda/ptx>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

struct __peer_transfer
{
  static constexpr ::cuda::std::size_t __unit = 1;

  peer_barrier __peer_;

  _BARRIER_EXT_API explicit __peer_transfer(peer_barrier __peer) noexcept
      : __peer_(__peer)
  {}

  //! No instruction copies within a block.
  [[nodiscard]] _BARRIER_EXT_API bool __has_bulk() const noexcept
  {
    return __peer_.rank() != ::cuda::barrier_ext::__own_rank();
  }

  _BARRIER_EXT_API void __bulk(void* __dst, const void* __src, ::cuda::std::uint32_t __size) const noexcept
  {
    ::cuda::barrier_ext::barrier_expect_tx(__peer_, __size);
    ::cuda::barrier_ext::__bulk_to_peer(__dst, __src, __size, __peer_);
  }

  template <::cuda::std::size_t _Size>
  _BARRIER_EXT_API void __move(void* __dst, const void* __src) const noexcept
  {
    ::cuda::barrier_ext::__copy_word<_Size>(::cuda::barrier_ext::__in_peer(__dst, __peer_.rank()), __src);
  }

  _BARRIER_EXT_API static void __finish_words() noexcept
  {
    _BARRIER_EXT_IN_CLUSTER((::cuda::ptx::fence_proxy_async(::cuda::ptx::space_cluster_t{});))
  }
};

template <class _Reduction>
struct __peer_reduce_transfer : __peer_transfer
{
  static constexpr ::cuda::std::size_t __unit = sizeof(typename _Reduction::__element);

  using __peer_transfer::__peer_transfer;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method)
  _BARRIER_EXT_API void __bulk(void* __dst, const void* __src, ::cuda::std::uint32_t __size) const noexcept
  {
    ::cuda::barrier_ext::barrier_expect_tx(__peer_, __size);
    ::cuda::barrier_ext::__bulk_to_peer(_Reduction{}, __dst, __src, __size, __peer_);
  }

  template <::cuda::std::size_t _Size>
  _BARRIER_EXT_API void __move(void* __dst, const void* __src) const noexcept
  {
    ::cuda::barrier_ext::__reduce_in_steps<_Reduction, __unit, false>(
      ::cuda::barrier_ext::__in_peer(__dst, __peer_.rank()), ::cuda::barrier_ext::__load_word<_Size>(__src));
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_CLUSTER_PEER_TRANSFER_H
