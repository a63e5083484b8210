//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_COPY_DIVISOR_H
#define _CUDA___BARRIER_EXT_ALGORITHM_COPY_DIVISOR_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__cmath/ceil_div.h>
#include <cuda/std/bit>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

struct __division
{
  ::cuda::std::uint64_t __quotient_;
  ::cuda::std::uint64_t __remainder_;
};

//! Divides by a number that the host knows, with a multiplication. `cuda::fast_mod_div` needs CCCL 3.1.
class __divisor
{
  ::cuda::std::uint64_t __value_                    = 1;
  [[maybe_unused]] ::cuda::std::uint64_t __inverse_ = ~::cuda::std::uint64_t{0}; //!< 64 bits of fraction, rounded down.

public:
  __divisor() = default;

  //! @pre `__value` is positive.
  _BARRIER_EXT_HOST_API explicit __divisor(::cuda::std::ptrdiff_t __value) noexcept
      : __value_(static_cast<::cuda::std::uint64_t>(__value))
      , __inverse_(~::cuda::std::uint64_t{0} / __value_)
  {}

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint64_t __value() const noexcept
  {
    return __value_;
  }

  //! @pre `__dividend` is below 2^63.
  [[nodiscard]] _BARRIER_EXT_API __division __divide(::cuda::std::uint64_t __dividend) const noexcept
  {
    ::cuda::std::uint64_t __quotient = 0; // The device's can be one short.
    NV_IF_ELSE_TARGET(
      NV_IS_DEVICE, (__quotient = ::__umul64hi(__dividend, __inverse_);), (__quotient = __dividend / __value_;))
    const ::cuda::std::uint64_t __rest = __dividend - __quotient * __value_;
    return __rest < __value_ ? __division{__quotient, __rest} : __division{__quotient + 1, __rest - __value_};
  }
};

//! The same for numbers below 2^31, in fewer steps.
class __short_divisor
{
  ::cuda::std::uint32_t __value_   = 1;
  ::cuda::std::uint32_t __inverse_ = 1u << 31; //!< `__shift_` bits of fraction, rounded up.
  ::cuda::std::uint32_t __shift_   = 31;

public:
  __short_divisor() = default;

  //! @pre `__value` is from 1 to 2^31.
  _BARRIER_EXT_HOST_API explicit __short_divisor(::cuda::std::ptrdiff_t __value) noexcept
      : __value_(static_cast<::cuda::std::uint32_t>(__value))
      , __shift_(31 + static_cast<::cuda::std::uint32_t>(::cuda::std::bit_width(__value_ - 1)))
  {
    __inverse_ = static_cast<::cuda::std::uint32_t>(
      ::cuda::ceil_div(::cuda::std::uint64_t{1} << __shift_, ::cuda::std::uint64_t{__value_}));
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __value() const noexcept
  {
    return __value_;
  }

  //! Returns the quotient, and leaves the remainder in `__number`.
  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __split(::cuda::std::uint32_t& __number) const noexcept
  {
    const auto __quotient =
      static_cast<::cuda::std::uint32_t>(::cuda::std::uint64_t{__number} * __inverse_ >> __shift_);
    __number -= __quotient * __value_;
    return __quotient;
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_COPY_DIVISOR_H
