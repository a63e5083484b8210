//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_GROUP_TRANSFER_H
#define _CUDA___BARRIER_EXT_GROUP_TRANSFER_H

// A transfer says how one member moves its share of a call's bytes:
//
//   __unit                   the narrowest word, in bytes
//   __has_bulk()             whether there is a bulk instruction for it on this target
//   __bulk(dst, src, size)   that instruction; addresses and size are multiples of 16
//   __move<Size>(dst, src)   one aligned word, by other means
//   __finish_words()         once, after the member's last word

#include <cuda/__barrier_ext/barrier/block_barrier.h>
#include <cuda/__barrier_ext/barrier/expect_tx.h>
#include <cuda/__barrier_ext/barrier/fence.h>
#include <cuda/__barrier_ext/bulk/load.h>
#include <cuda/__barrier_ext/bulk/reduce.h>
#include <cuda/__barrier_ext/bulk/reduce_word.h>
#include <cuda/__barrier_ext/bulk/store.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/ptx/l2_policy.h>
#include <cuda/__barrier_ext/types/cache_hint.h>
#include <cuda/__barrier_ext/types/word.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! What the transfers between global and shared memory have in common.
struct __global_transfer
{
  static constexpr ::cuda::std::size_t __unit = 1;

  __l2_policy __policy_;

  _BARRIER_EXT_API explicit __global_transfer(cache_hint __hint) noexcept
      : __policy_(__l2_policy::__of(__hint))
  {}

  [[nodiscard]] _BARRIER_EXT_API static bool __has_bulk() noexcept
  {
    NV_IF_ELSE_TARGET(NV_PROVIDES_SM_90, (return true;), (return false;))
  }

  //! The caller cannot know which bytes went by ordinary accesses, so the copy itself fences them against later bulk
  //! copies. The two narrow fences cost less than the general one, which holds a memory barrier over the whole GPU.
  _BARRIER_EXT_API static void __finish_words() noexcept
  {
    ::cuda::barrier_ext::fence_proxy_async_shared_cta();
    ::cuda::barrier_ext::fence_proxy_async_global();
  }
};

struct __load_transfer : __global_transfer
{
  __block_barrier& __bar_;

  _BARRIER_EXT_API __load_transfer(__block_barrier& __bar, cache_hint __hint) noexcept
      : __global_transfer(__hint)
      , __bar_(__bar)
  {}

  _BARRIER_EXT_API void __bulk([[maybe_unused]] void* __dst,
                               [[maybe_unused]] const void* __src,
                               [[maybe_unused]] ::cuda::std::uint32_t __size) const noexcept
  {
    NV_IF_TARGET(NV_PROVIDES_SM_90,
                 (::cuda::barrier_ext::__add_to_tx_count(__bar_, __size);
                  ::cuda::barrier_ext::__bulk_load(__dst, __src, __size, __bar_, __policy_);))
  }

  template <::cuda::std::size_t _Size>
  _BARRIER_EXT_API static void __move(void* __dst, const void* __src) noexcept
  {
    ::cuda::barrier_ext::__load_word_async<_Size>(__dst, __src);
  }

  _BARRIER_EXT_API void __finish_words() const noexcept
  {
    ::cuda::barrier_ext::__complete_words_on(__bar_);
    __global_transfer::__finish_words();
  }
};

struct __store_transfer : __global_transfer
{
  using __global_transfer::__global_transfer;

  _BARRIER_EXT_API void __bulk([[maybe_unused]] void* __dst,
                               [[maybe_unused]] const void* __src,
                               [[maybe_unused]] ::cuda::std::uint32_t __size) const noexcept
  {
    NV_IF_TARGET(NV_PROVIDES_SM_90, (::cuda::barrier_ext::__bulk_store(__dst, __src, __size, __policy_);))
  }

  template <::cuda::std::size_t _Size>
  _BARRIER_EXT_API static void __move(void* __dst, const void* __src) noexcept
  {
    ::cuda::barrier_ext::__copy_word<_Size>(__dst, __src);
  }
};

template <class _Reduction>
struct __reduce_transfer : __global_transfer
{
  static constexpr ::cuda::std::size_t __unit = sizeof(typename _Reduction::__element);

  using __global_transfer::__global_transfer;

  _BARRIER_EXT_API void __bulk([[maybe_unused]] void* __dst,
                               [[maybe_unused]] const void* __src,
                               [[maybe_unused]] ::cuda::std::uint32_t __size) const noexcept
  {
    NV_IF_TARGET(NV_PROVIDES_SM_90,
                 (::cuda::barrier_ext::__bulk_reduce(_Reduction{}, __dst, __src, __size, __policy_);))
  }

  template <::cuda::std::size_t _Size>
  _BARRIER_EXT_API static void __move(void* __dst, const void* __src) noexcept
  {
    ::cuda::barrier_ext::__reduce_word<_Reduction>(__dst, ::cuda::barrier_ext::__load_word<_Size>(__src));
  }
};

//! Writes zeros to shared memory, and never reads its source.
struct __zero_transfer
{
  static constexpr ::cuda::std::size_t __unit = 1;

  [[nodiscard]] _BARRIER_EXT_API static constexpr bool __has_bulk() noexcept
  {
    return false;
  }

  _BARRIER_EXT_API static void __bulk(void*, const void*, ::cuda::std::uint32_t) noexcept {}

  template <::cuda::std::size_t _Size>
  _BARRIER_EXT_API static void __move(void* __dst, const void*) noexcept
  {
    ::cuda::barrier_ext::__store_word(__dst, __word<_Size>{});
  }

  _BARRIER_EXT_API static void __finish_words() noexcept
  {
    ::cuda::barrier_ext::fence_proxy_async_shared_cta();
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_GROUP_TRANSFER_H
