//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_COPY_PREFETCH_DESTINATION_H
#define _CUDA___BARRIER_EXT_ALGORITHM_COPY_PREFETCH_DESTINATION_H

// L2 is slow to serve a write that has to wait for the old contents of its sector: a reduction, or a store to part of
// one. Asking for those sectors beforehand turns that wait into an ordinary read. Only the bulk prefetch names sectors
// exactly, so this does nothing below sm_90.

#include <cuda/__barrier_ext/algorithm/copy/work_items.h>
#include <cuda/__barrier_ext/bulk/prefetch.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/address.h>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! Prefetches the sectors that hold these bytes, and no others.
_BARRIER_EXT_API inline void __prefetch_sectors(const unsigned char* __start, ::cuda::std::uint32_t __bytes) noexcept
{
  const auto __before = static_cast<::cuda::std::uint32_t>(::cuda::barrier_ext::__address(__start) % 16);
  ::cuda::barrier_ext::cp_async_bulk_prefetch(__start - __before, (__before + __bytes + 15) & ~15u);
}

//! Prepares an item's bytes of one row of the destination, from `__start` on, which are about to be written.
template <class _Copy>
_BARRIER_EXT_API void
__prefetch_destination(const _Copy& __copy, __work_item __item, const unsigned char* __start) noexcept
{
  if (!_Copy::__maps::__dst_map::__is_indexed || !__copy.__config().__prefetches_)
  {
    return;
  }
  if constexpr (_Copy::__store_op::__reduces)
  {
    ::cuda::barrier_ext::__prefetch_sectors(__start, __item.__bytes_);
  }
  else
  {
    const unsigned char* const __end = __start + __item.__bytes_;
    if (::cuda::barrier_ext::__address(__start) % __sector != 0 && __item.__offset_ == 0)
    {
      ::cuda::barrier_ext::__prefetch_sectors(__start, 1);
    }
    if (::cuda::barrier_ext::__address(__end) % __sector != 0
        && __item.__offset_ + __item.__bytes_ == __copy.__config().__items_.__row_bytes())
    {
      ::cuda::barrier_ext::__prefetch_sectors(__end - 1, 1);
    }
  }
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_COPY_PREFETCH_DESTINATION_H
