//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TYPES_ADDRESS_H
#define _CUDA___BARRIER_EXT_TYPES_ADDRESS_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! What a bulk copy asks of both addresses and of its size.
inline constexpr ::cuda::std::size_t __bulk_alignment = 16;

[[nodiscard]] _BARRIER_EXT_API inline ::cuda::std::uintptr_t __address(const void* __ptr) noexcept
{
  return reinterpret_cast<::cuda::std::uintptr_t>(__ptr);
}

//! The largest power of two, up to 16, that divides all of the addresses and sizes that were or-ed into `__bits`.
[[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::uint32_t __widest_word(::cuda::std::uintptr_t __bits) noexcept
{
  const auto __low = static_cast<::cuda::std::uint32_t>(__bits | __bulk_alignment);
  return __low & (0u - __low);
}

template <class _Check>
_BARRIER_EXT_API void
__check_pointer(_Check __check, const char* __name, const void* __ptr, ::cuda::std::size_t __alignment)
{
  const auto __excess = ::cuda::barrier_ext::__address(__ptr) % __alignment;
  __check(__ptr != nullptr, __name, "is null");
  __check(__excess == 0, __name, "must be aligned to %lld bytes, but is %lld past a boundary", __alignment, __excess);
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_TYPES_ADDRESS_H
