//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_BUFFER_H
#define _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_BUFFER_H

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/std/cstddef>
#include <cuda/std/span>

_BARRIER_EXT_BEGIN_NAMESPACE

//! An array whose size is known at run time. Up to `_Inline` elements take no allocation.
template <class _Tp, ::cuda::std::size_t _Inline>
class __buffer
{
  _Tp __inline_[_Inline];
  ::cuda::std::span<_Tp> __all_;

public:
  _BARRIER_EXT_HOST_API explicit __buffer(::cuda::std::size_t __size)
      : __all_(__size <= _Inline ? __inline_ : new _Tp[__size], __size)
  {}

  __buffer(const __buffer&) = delete;

  _BARRIER_EXT_HOST_API ~__buffer()
  {
    if (__all_.size() > _Inline)
    {
      delete[] __all_.data();
    }
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API ::cuda::std::span<_Tp> __span() const noexcept
  {
    return __all_;
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_BUFFER_H
