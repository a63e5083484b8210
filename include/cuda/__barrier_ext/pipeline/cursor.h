//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PIPELINE_CURSOR_H
#define _CUDA___BARRIER_EXT_PIPELINE_CURSOR_H

#include <cuda/__barrier_ext/support/check.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! A place in the stream that goes through a ring: a stage, and the parity of the lap.
struct __cursor
{
  ::cuda::std::uint32_t __index_  = 0;
  ::cuda::std::uint32_t __parity_ = 0; //!< A `bool` would cost conversions in every trip.

  [[nodiscard]] _BARRIER_EXT_API constexpr __cursor __next(::cuda::std::uint32_t __stages) const noexcept
  {
    const bool __wraps = __index_ + 1 == __stages;
    return {__wraps ? 0 : __index_ + 1, __wraps ? __parity_ ^ 1 : __parity_};
  }

  //! `__steps` is less than `__stages`. Where the compiler sees that it is 0, nothing is left of this.
  [[nodiscard]] _BARRIER_EXT_API constexpr __cursor __plus(::cuda::std::uint32_t __steps,
                                                           ::cuda::std::uint32_t __stages) const noexcept
  {
    const bool __wraps = __steps != 0 && __index_ + __steps >= __stages;
    return {__index_ + __steps - (__wraps ? __stages : 0), __wraps ? __parity_ ^ 1 : __parity_};
  }

  [[nodiscard]] _BARRIER_EXT_API constexpr __cursor __lap_before() const noexcept
  {
    return {__index_, __parity_ ^ 1};
  }

  //! The steps from `__behind`, which is at most a lap back.
  [[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::uint32_t
  __lead_over(__cursor __behind, ::cuda::std::uint32_t __stages) const noexcept
  {
    return __index_ + (__parity_ == __behind.__parity_ ? 0 : __stages) - __behind.__index_;
  }

  //! Equal for places that are whole pairs of laps apart.
  [[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::uint32_t __code() const noexcept
  {
    return 2 * __index_ + __parity_;
  }
};

//! A producer's place, and whether it has acquired the stage there.
struct __producer_place
{
  __cursor __at_;
  bool __acquired_ = false;

  _BARRIER_EXT_API void __acquire_stage(__assertion __check) noexcept
  {
    __check_committed(__check);
    __acquired_ = true;
  }

  //! Returns the stage's index.
  _BARRIER_EXT_API ::cuda::std::uint32_t __commit_stage(__assertion __check, ::cuda::std::uint32_t __stages) noexcept
  {
    __check(__acquired_, "no stage", "is acquired: call producer_acquire first");
    const ::cuda::std::uint32_t __index = __at_.__index_;
    __at_                               = __at_.__next(__stages);
    __acquired_                         = false;
    return __index;
  }

  _BARRIER_EXT_API void __check_committed(__assertion __check) const noexcept
  {
    __check(!__acquired_, "stage", "%lld is acquired but not committed: call producer_commit first", __at_.__index_);
  }

  _BARRIER_EXT_API void __check_still_at(__assertion __check, __cursor __stage) const noexcept
  {
    __check(__acquired_ && __at_.__code() == __stage.__code(),
            "stage",
            "%lld is used after its producer_commit",
            __stage.__index_);
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PIPELINE_CURSOR_H
