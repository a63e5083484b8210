//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_BAG_ARGUMENTS_H
#define _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_BAG_ARGUMENTS_H

// Takes a `Bags` argument apart. `counted` and `weighted` may wrap its indices in either order.

#include <cuda/__barrier_ext/algorithm/bags.h>
#include <cuda/__barrier_ext/algorithm/dispatch/byte_view.h>
#include <cuda/__barrier_ext/algorithm/reduce/accumulator.h>
#include <cuda/__barrier_ext/algorithm/reduce/bag_reader.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/error.h>
#include <cuda/__barrier_ext/types/counted.h>
#include <cuda/__barrier_ext/types/indices.h>
#include <cuda/__barrier_ext/types/row_arguments.h>
#include <cuda/std/cstddef>
#include <cuda/std/span>
#include <cuda/std/type_traits>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

template <class _Weights>
_BARRIER_EXT_HOST_API void __view_weights(const _Weights&) noexcept
{
  static_assert(sizeof(_Weights) == 0, "cuda::barrier_ext::weighted: weights must be a cuda::std::span or an mdspan");
}

template <class _Tp, ::cuda::std::size_t _Extent>
[[nodiscard]] _BARRIER_EXT_HOST_API __weight_view<::cuda::std::remove_const_t<_Tp>>
__view_weights(const ::cuda::std::span<_Tp, _Extent>& __weights) noexcept
{
  return {__weights.data(), static_cast<::cuda::std::ptrdiff_t>(__weights.size()), 1, 1, 0};
}

template <class _Tp, class _Extents, class _Layout, class _Accessor>
[[nodiscard]] _BARRIER_EXT_HOST_API __weight_view<::cuda::std::remove_const_t<_Tp>>
__view_weights(const ::cuda::std::mdspan<_Tp, _Extents, _Layout, _Accessor>& __weights) noexcept
{
  static_assert(__accesses_plain_memory<_Accessor> && _Layout::template mapping<_Extents>::is_always_strided(),
                "cuda::barrier_ext::weighted: an mdspan of weights must have strides, and access plain memory");
  const ::cuda::std::ptrdiff_t __rows    = ::cuda::barrier_ext::__index_rows(__weights);
  const ::cuda::std::ptrdiff_t __columns = ::cuda::barrier_ext::__index_columns(__weights);
  if (__rows <= 0 || __columns <= 0)
  {
    return {nullptr, __rows, __columns};
  }
  return {__weights.data_handle() + ::cuda::barrier_ext::__index_offset(__weights.mapping(), 0, 0),
          __rows,
          __columns,
          static_cast<::cuda::std::ptrdiff_t>(__weights.stride(0)),
          static_cast<::cuda::std::ptrdiff_t>(__weights.stride(_Extents::rank() - 1))};
}

template <class _Indices>
[[nodiscard]] _BARRIER_EXT_HOST_API __bag_reader<_Indices, __no_indices, __no_indices, __no_weight>
__read_bags(const _Indices& __indices) noexcept
{
  static_assert(__fans_out<_Indices>,
                "cuda::barrier_ext::gather_reduce_rows: bags must be a rank-2 mdspan of indices, or come from "
                "bags(indices, offsets)");
  return {{__indices, {}}, {}, {}, {}};
}

template <class _Indices, class _Offsets>
[[nodiscard]] _BARRIER_EXT_HOST_API __bag_reader<_Indices, _Offsets, __no_indices, __no_weight>
__read_bags(const ragged_bags<_Indices, _Offsets>& __bags) noexcept
{
  return {{__bags.indices, {}}, {__bags.offsets, {}}, {}, {}};
}

template <class _Bags, class _Weights>
[[nodiscard]] _BARRIER_EXT_HOST_API auto __read_bags(const weighted_bags<_Bags, _Weights>& __bags) noexcept;

template <class _Bags, class _Integer>
[[nodiscard]] _BARRIER_EXT_HOST_API auto __read_bags(const counted_indices<_Bags, _Integer>& __bags) noexcept
{
  const auto __inner = ::cuda::barrier_ext::__read_bags(__bags.indices);
  using _Inner       = decltype(__inner);
  static_assert(!_Inner::__has_count, "cuda::barrier_ext::counted: these bags have a count already");
  return __bag_reader<decltype(__inner.__indices_.__indices_),
                      decltype(__inner.__offsets_.__indices_),
                      counted_indices<__no_indices, _Integer>,
                      typename _Inner::__weight_type>{
    __inner.__indices_, __inner.__offsets_, {{}, __bags.count}, __inner.__weights_};
}

template <class _Bags, class _Weights>
[[nodiscard]] _BARRIER_EXT_HOST_API auto __read_bags(const weighted_bags<_Bags, _Weights>& __bags) noexcept
{
  const auto __inner = ::cuda::barrier_ext::__read_bags(__bags.bags);
  using _Weight      = __element_of<_Weights>;
  static_assert(!decltype(__inner)::__is_weighted, "cuda::barrier_ext::weighted: these bags have weights already");
  static_assert(__is_floating<_Weight>,
                "cuda::barrier_ext::weighted: weights must be float, double, __half or __nv_bfloat16");
  return __bag_reader<decltype(__inner.__indices_.__indices_),
                      decltype(__inner.__offsets_.__indices_),
                      decltype(__inner.__count_),
                      _Weight>{
    __inner.__indices_, __inner.__offsets_, __inner.__count_, ::cuda::barrier_ext::__view_weights(__bags.weights)};
}

//! Gives the weights the shape of the indices, or else throws. Returns their memory.
template <class _Weight>
[[nodiscard]] _BARRIER_EXT_HOST_API __byte_view __check_weights(
  __requirement __check,
  __weight_view<_Weight>& __weights,
  ::cuda::std::ptrdiff_t __rows,
  ::cuda::std::ptrdiff_t __columns)
{
  if constexpr (!::cuda::std::is_same_v<_Weight, __no_weight>)
  {
    if (__weights.__columns_ == 1 && __weights.__rows_ == __rows * __columns)
    {
      __weights = {__weights.__data_, __rows, __columns, __columns * __weights.__row_stride_, __weights.__row_stride_};
    }
    __check(__weights.__rows_ == __rows, "weights", "have %lld rows, but indices have %lld", __weights.__rows_, __rows);
    __check(__weights.__columns_ == __columns,
            "weights",
            "have rows of %lld, but indices have rows of %lld",
            __weights.__columns_,
            __columns);
    if (__rows != 0 && __columns != 0)
    {
      ::cuda::barrier_ext::__check_pointer(__check, "weights", __weights.__data_, sizeof(_Weight));
      return ::cuda::barrier_ext::__as_byte_view(::cuda::barrier_ext::strided_rows(
        __weights.__data_, {__rows, __weights.__row_stride_}, {__columns, __weights.__column_stride_}, 1));
    }
  }
  return {};
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_BAG_ARGUMENTS_H
