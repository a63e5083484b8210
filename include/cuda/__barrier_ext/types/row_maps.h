//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TYPES_ROW_MAPS_H
#define _CUDA___BARRIER_EXT_TYPES_ROW_MAPS_H

// A row map turns a position into a row of one side of a group copy, or into `__no_row`.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/index_policy.h>
#include <cuda/__barrier_ext/types/indices.h>
#include <cuda/std/cstddef>

_BARRIER_EXT_BEGIN_NAMESPACE

struct __rows_in_order
{
  [[nodiscard]] _BARRIER_EXT_API constexpr ::cuda::std::ptrdiff_t
  operator()(::cuda::std::ptrdiff_t __position) const noexcept
  {
    return __position;
  }
};

template <class _Indices>
struct __rows_by_index
{
  const char* __function_;
  const _Indices& __indices_;
  index_policy __policy_;
  ::cuda::std::ptrdiff_t __table_rows_;

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t operator()(::cuda::std::ptrdiff_t __position) const noexcept
  {
    const ::cuda::std::ptrdiff_t __columns = ::cuda::barrier_ext::__index_columns(__indices_);
    const auto __index = ::cuda::barrier_ext::__index_at(__indices_, __position / __columns, __position % __columns);
    return __policy_.template __resolve<_BARRIER_EXT_IS_CHECKED()>(
      __function_, "indices", __index, __position, __table_rows_);
  }
};

//! The row map of a scatter's source: a position's row among the indices.
struct __rows_repeated
{
  ::cuda::std::ptrdiff_t __times_;

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t operator()(::cuda::std::ptrdiff_t __position) const noexcept
  {
    return __position / __times_;
  }
};

//! The row map of the positions that `_Map` has no row for.
template <class _Map>
struct __rows_left_out
{
  const _Map& __map_;

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t operator()(::cuda::std::ptrdiff_t __position) const noexcept
  {
    return __map_(__position) == __no_row ? __position : __no_row;
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_TYPES_ROW_MAPS_H
