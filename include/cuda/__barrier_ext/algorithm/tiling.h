//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_TILING_H
#define _CUDA___BARRIER_EXT_ALGORITHM_TILING_H

// Cuts the dense side of a copy into tiles, one for each team: several short rows, or a piece of one long row.
// A team finds its tile before it can start a load, so that takes no division.

#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__cmath/ceil_div.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! What L2 reads from memory, and writes to it, as a whole.
inline constexpr int __sector     = 32;
inline constexpr int __cache_line = 128;

struct __tile
{
  ::cuda::std::ptrdiff_t __first_row_;
  ::cuda::std::ptrdiff_t __offset_; //!< Bytes from the start of a row.
  ::cuda::std::uint32_t __rows_;
  ::cuda::std::uint32_t __bytes_; //!< In each row.
};

//! A length, cut into equal parts and a last one that may be shorter.
struct __cuts
{
  ::cuda::std::uint64_t __last_;
  ::cuda::std::uint32_t __size_;
  ::cuda::std::uint32_t __last_size_;

  __cuts() = default;

  _BARRIER_EXT_HOST_API __cuts(::cuda::std::ptrdiff_t __length, ::cuda::std::ptrdiff_t __size) noexcept
      : __last_(static_cast<::cuda::std::uint64_t>((__length - 1) / __size))
      , __size_(static_cast<::cuda::std::uint32_t>(__size))
      , __last_size_(static_cast<::cuda::std::uint32_t>((__length - 1) % __size + 1))
  {}

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __start_of(::cuda::std::uint64_t __part) const noexcept
  {
    return static_cast<::cuda::std::ptrdiff_t>(__part * __size_);
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __size_of(::cuda::std::uint64_t __part) const noexcept
  {
    return __part == __last_ ? __last_size_ : __size_;
  }
};

class __tiling
{
  static constexpr int __fraction_bits = 24;

  __cuts __down_;
  __cuts __across_;
  ::cuda::std::uint64_t __pieces_;
  ::cuda::std::uint64_t __tiles_;
  [[maybe_unused]] ::cuda::std::uint64_t __rows_per_piece_; //!< 64 bits of fraction, rounded down.
  ::cuda::std::uint32_t __rows_per_byte_; //!< `__fraction_bits` of fraction, rounded up. It is 0 for tiles of one row.
  ::cuda::std::uint32_t __most_bytes_;

  //! Pieces are even: a row just over the limit must not leave a sliver for a team of its own. They are whole cache
  //! lines if the limit is, so that neighbours do not share one.
  [[nodiscard]] _BARRIER_EXT_HOST_API static ::cuda::std::ptrdiff_t
  __piece_bytes(::cuda::std::ptrdiff_t __row_bytes, ::cuda::std::ptrdiff_t __max_bytes) noexcept
  {
    const ::cuda::std::ptrdiff_t __step = __max_bytes % __cache_line == 0 ? __cache_line : __sector;
    return ::cuda::ceil_div(__row_bytes, ::cuda::ceil_div(__row_bytes, __max_bytes) * __step) * __step;
  }

public:
  //! `__row_of` is exact for tiles of up to this many bytes.
  static constexpr ::cuda::std::uint32_t __row_of_limit = 1u << __fraction_bits / 2;

  //! Value-initialised, it has no tiles.
  __tiling() = default;

  //! @pre All are positive, and `__max_bytes` is a multiple of 32.
  _BARRIER_EXT_HOST_API __tiling(::cuda::std::ptrdiff_t __rows,
                                 ::cuda::std::ptrdiff_t __row_bytes,
                                 ::cuda::std::ptrdiff_t __max_rows,
                                 ::cuda::std::ptrdiff_t __max_bytes) noexcept
      : __down_(__rows,
                __row_bytes > __max_bytes ? 1 : ::cuda::barrier_ext::__least(__max_rows, __max_bytes / __row_bytes))
      , __across_(__row_bytes, __piece_bytes(__row_bytes, __max_bytes))
      , __pieces_(__across_.__last_ + 1)
      , __tiles_((__down_.__last_ + 1) * __pieces_)
      , __rows_per_piece_(~::cuda::std::uint64_t{0} / __pieces_)
      , __rows_per_byte_(__down_.__size_ == 1 ? 0 : ::cuda::ceil_div(1u << __fraction_bits, __across_.__last_size_))
      , __most_bytes_(static_cast<::cuda::std::uint32_t>(__max_bytes))
  {}

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint64_t __count() const noexcept
  {
    return __tiles_;
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __most_bytes() const noexcept
  {
    return __most_bytes_;
  }

  [[nodiscard]] _BARRIER_EXT_API __tile operator[](::cuda::std::uint64_t __index) const noexcept
  {
    // The device's quotient can be one short.
    ::cuda::std::uint64_t __band = 0;
    NV_IF_ELSE_TARGET(
      NV_IS_DEVICE, (__band = ::__umul64hi(__index, __rows_per_piece_);), (__band = __index / __pieces_;))
    ::cuda::std::uint64_t __piece = __index - __band * __pieces_;
    if (__piece >= __pieces_)
    {
      __piece -= __pieces_;
      ++__band;
    }
    return {__down_.__start_of(__band),
            __across_.__start_of(__piece),
            __down_.__size_of(__band),
            __across_.__size_of(__piece)};
  }

  //! The row of a tile that holds one of its bytes.
  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __row_of(::cuda::std::uint32_t __byte) const noexcept
  {
    return __byte * __rows_per_byte_ >> __fraction_bits;
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_TILING_H
