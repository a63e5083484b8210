//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_DIAGNOSTICS_ASSERTION_H
#define _CUDA___BARRIER_EXT_DIAGNOSTICS_ASSERTION_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/report.h>

_BARRIER_EXT_BEGIN_NAMESPACE

//! Checks the preconditions of one public function, in a checked build only.
//!
//! Rules that the host launchers enforce too are templates over this type and their own, which throws.
struct __assertion
{
  const char* __function_;

  [[nodiscard]] _BARRIER_EXT_API static constexpr bool __enabled() noexcept
  {
    return _BARRIER_EXT_IS_CHECKED();
  }

  template <class... _Values>
  _BARRIER_EXT_API void
  operator()(bool __holds, const char* __argument, const char* __rule, _Values... __values) const noexcept
  {
    if (__enabled() && !__holds)
    {
      ::cuda::barrier_ext::__fail({__function_, __argument, __rule, {static_cast<long long>(__values)...}});
    }
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_DIAGNOSTICS_ASSERTION_H
