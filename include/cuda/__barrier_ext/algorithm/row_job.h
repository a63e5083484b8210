//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_ROW_JOB_H
#define _CUDA___BARRIER_EXT_ALGORITHM_ROW_JOB_H

#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/algorithm/writer.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/index_policy.h>
#include <cuda/__barrier_ext/support/indices.h>
#include <cuda/__barrier_ext/support/mdspan.h>
#include <cuda/__barrier_ext/support/row_pair.h>
#include <cuda/__barrier_ext/support/rows.h>
#include <cuda/std/cstddef>
#include <cuda/std/type_traits>

_BARRIER_EXT_BEGIN_NAMESPACE

enum class __direction
{
  __gather,
  __scatter
};

//! Stands in for the indices of a 2D copy, which is a gather of every row in order.
struct __no_indices
{};

#if _BARRIER_EXT_HAS_CUDA()
//! Makes the calls of `__index_at` from a device function, where nvcc rejects a host member by name, under `-G` too.
template <class _Indices>
_BARRIER_EXT_DEVICE_API void __require_device_members([[maybe_unused]] const _Indices& __indices,
                                                      bool __runs = false) noexcept
{
  if (__runs)
  {
    static_cast<void>(__indices[decltype(__indices.size()){}]);
  }
}

template <class _Tp, class _Extents, class _Layout, class _Accessor>
_BARRIER_EXT_DEVICE_API void
__require_device_members(const ::cuda::std::mdspan<_Tp, _Extents, _Layout, _Accessor>& __indices,
                         bool __runs = false) noexcept
{
  if (__runs)
  {
    static_cast<void>(__indices.accessor().access(__indices.data_handle(), 0));
  }
}
#endif // _BARRIER_EXT_HAS_CUDA()

//! What a kernel is given. Only a reduction keeps the element type, so all copies share their kernels.
template <__direction _Direction, class _Indices, class _Writer = __overwrite>
struct __row_job
{
  using __writer = _Writer;

  static constexpr bool __gathers    = _Direction == __direction::__gather;
  static constexpr bool __is_indexed = !::cuda::std::is_same_v<_Indices, __no_indices>;

  __row_pair<1> __rows_; //!< The dense side has exactly one row for each row of indices.
  _Indices __indices_;
  index_policy __policy_;
  bool __holds_source_ = false; //!< If the bulk kernel runs. See hold.h.

  [[nodiscard]] _BARRIER_EXT_API static constexpr const char* __function() noexcept
  {
    if (__gathers)
    {
      return __is_indexed ? "gather_rows" : "copy_2d";
    }
    return _Writer::__reduces ? "scatter_reduce_rows" : "scatter_rows";
  }

  [[nodiscard]] _BARRIER_EXT_API static constexpr __argument_names __names() noexcept
  {
    return {__gathers ? "dst" : "table", __gathers && __is_indexed ? "table" : "src"};
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __dense_rows() const noexcept
  {
    return __gathers ? __rows_.__dst_.count() : __rows_.__src_.count();
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __table_rows() const noexcept
  {
    return __gathers ? __rows_.__src_.count() : __rows_.__dst_.count();
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __row_bytes() const noexcept
  {
    return __rows_.__dst_.width();
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __dense_pitch() const noexcept
  {
    return __gathers ? __rows_.__dst_.stride() : __rows_.__src_.stride();
  }

  //! On the dense side.
  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __bytes() const noexcept
  {
    return __dense_rows() * __row_bytes();
  }

  //! The number of places that each row of the dense side goes to.
  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::ptrdiff_t __fan_out() const noexcept
  {
    return ::cuda::barrier_ext::__index_columns(__indices_);
  }

  //! The tile's columns of one side: all rows of the table, or the tile's rows of the dense side.
  template <::cuda::std::size_t _Align, class _Byte>
  [[nodiscard]] _BARRIER_EXT_API static rows_view<_Byte, _Align>
  __cut(rows_view<_Byte> __side, bool __is_table, __tile __part) noexcept
  {
    return {__side[__is_table ? 0 : __part.__first_row_] + __part.__offset_,
            __is_table ? __side.count() : __part.__rows_,
            __part.__bytes_,
            __side.stride()};
  }

  template <::cuda::std::size_t _Align = 1>
  [[nodiscard]] _BARRIER_EXT_API rows_view<unsigned char, _Align> __dst_of(__tile __part) const noexcept
  {
    return __cut<_Align>(__rows_.__dst_, !__gathers, __part);
  }

  template <::cuda::std::size_t _Align = 1>
  [[nodiscard]] _BARRIER_EXT_API rows_view<const unsigned char, _Align> __src_of(__tile __part) const noexcept
  {
    return __cut<_Align>(__rows_.__src_, __gathers, __part);
  }

#if _BARRIER_EXT_HAS_CUDA()
  //! The table's row, or `__no_row`, for a row of the dense side. A trap names its cause in every build.
  [[nodiscard]] _BARRIER_EXT_DEVICE_API ::cuda::std::ptrdiff_t
  __look_up(::cuda::std::ptrdiff_t __row, [[maybe_unused]] ::cuda::std::ptrdiff_t __column = 0) const noexcept
  {
    if constexpr (__is_indexed)
    {
      ::cuda::barrier_ext::__require_device_members(__indices_);
      return __policy_.template __resolve<true>(__function(),
                                                ::cuda::barrier_ext::__index_at(__indices_, __row, __column),
                                                __row * __fan_out() + __column,
                                                __table_rows());
    }
    else
    {
      _BARRIER_EXT_ASSUME(__row >= 0);
      return __row;
    }
  }
#endif // _BARRIER_EXT_HAS_CUDA()
};

using __copy_job = __row_job<__direction::__gather, __no_indices>;

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_ALGORITHM_ROW_JOB_H
