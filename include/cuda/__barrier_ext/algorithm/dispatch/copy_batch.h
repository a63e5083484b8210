//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_COPY_BATCH_H
#define _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_COPY_BATCH_H

// Packs as many tensors as a kernel's parameters hold into groups of one shape, and launches them.

#include <cuda/__barrier_ext/algorithm/copy/params.h>
#include <cuda/__barrier_ext/algorithm/dispatch/byte_view.h>
#include <cuda/__barrier_ext/algorithm/dispatch/copy_kernel_table.h>
#include <cuda/__barrier_ext/algorithm/dispatch/launch.h>
#include <cuda/__barrier_ext/algorithm/dispatch/select.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/types/address.h>
#include <cuda/std/__algorithm/max.h>
#include <cuda/std/__algorithm/min.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/initializer_list>
#include <cuda/std/span>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

[[nodiscard]] _BARRIER_EXT_HOST_API inline bool __differ_only_in_address(const __byte_view& __lhs,
                                                                         const __byte_view& __rhs) noexcept
{
  const auto __equal = [](dimension __left, dimension __right) {
    return __left.count == __right.count && __left.stride == __right.stride;
  };
  return __lhs.width == __rhs.width && __equal(__lhs.rows, __rhs.rows) && __equal(__lhs.pages, __rhs.pages)
         && __equal(__lhs.pieces, __rhs.pieces);
}

_BARRIER_EXT_HOST_API inline void __describe_side(__pitched_layout& __layout, const __byte_view& __view) noexcept
{
  __layout = {__view.rows.count, __view.rows.stride};
}

_BARRIER_EXT_HOST_API inline void __describe_side(__strided_layout& __layout, const __byte_view& __view) noexcept
{
  __layout = {__view.__row_count(),
              __view.rows.stride,
              __divisor(::cuda::std::max<::cuda::std::ptrdiff_t>(__view.rows.count, 1)),
              __view.pages.stride,
              __view.pieces.stride};
}

template <class _Params>
class __copy_batch
{
  struct __group
  {
    const __view_pair* __model_;
    ::cuda::std::uint32_t __alignment_;
    ::cuda::std::uint32_t __tensors_;
  };

  struct __tensor
  {
    const __view_pair* __pair_;
    ::cuda::std::size_t __group_;
  };

  __group __groups_[_Params::__most_groups]{};
  __tensor __tensors_[_Params::__most_tensors]{};
  ::cuda::std::size_t __group_count_  = 0;
  ::cuda::std::size_t __tensor_count_ = 0;

  //! Returns false if it has no room.
  [[nodiscard]] _BARRIER_EXT_HOST_API bool __add(const __view_pair& __pair) noexcept
  {
    ::cuda::std::size_t __index = 0;
    while (__index < __group_count_
           && !(::cuda::barrier_ext::__differ_only_in_address(__groups_[__index].__model_->__dst_, __pair.__dst_)
                && ::cuda::barrier_ext::__differ_only_in_address(__groups_[__index].__model_->__src_, __pair.__src_)))
    {
      ++__index;
    }
    if (__tensor_count_ == _Params::__most_tensors || __index == _Params::__most_groups)
    {
      return false;
    }
    if (__index == __group_count_)
    {
      __groups_[__group_count_++] = {&__pair, __cache_line, 0};
    }
    __groups_[__index].__alignment_ =
      ::cuda::std::min(__groups_[__index].__alignment_, ::cuda::barrier_ext::__alignment_of(__pair));
    ++__groups_[__index].__tensors_;
    __tensors_[__tensor_count_++] = {&__pair, __index};
    return true;
  }

public:
  //! Takes tensors from the front of `__waiting`. Those of width 0 are dropped.
  _BARRIER_EXT_HOST_API explicit __copy_batch(::cuda::std::span<const __view_pair>& __waiting) noexcept
  {
    while (!__waiting.empty() && (__waiting[0].__dst_.width == 0 || __add(__waiting[0])))
    {
      __waiting = __waiting.subspan(1);
    }
  }

  _BARRIER_EXT_HOST_API void __launch(const __copy_kernel_table<_Params>& __kernels,
                                      const typename _Params::__maps& __maps,
                                      const typename _Params::__small& __small,
                                      const __copy_work& __work,
                                      const __device_traits& __device,
                                      ::cudaStream_t __stream,
                                      bool __starts_early) const
  {
    __tensor_shape __shapes[_Params::__most_groups];
    __agent_config __configs[_Params::__most_groups];
    for (::cuda::std::size_t __i = 0; __i < __group_count_; ++__i)
    {
      const __view_pair& __model = *__groups_[__i].__model_;
      const ::cuda::std::ptrdiff_t __pitch =
        ::cuda::std::max(__work.__dst_is_indexed_ ? 0 : __model.__dst_.rows.stride,
                         __work.__src_is_indexed_ ? 0 : __model.__src_.rows.stride);
      __shapes[__i] = {__model.__dst_.width,
                       __groups_[__i].__alignment_,
                       __pitch,
                       __groups_[__i].__tensors_ * __model.__dst_.pieces.count};
    }
    _Params __params{__maps,
                     __small,
                     __selector(__work, __device, {__shapes, __group_count_}, {__configs, __group_count_}).__select()};

    ::cuda::std::uint32_t __ends[_Params::__most_groups]{}; // Of each group's tensors so far.
    for (::cuda::std::uint32_t __i = 0, __first_tensor = 0; __i < __group_count_;
         __first_tensor += __groups_[__i++].__tensors_)
    {
      auto& __to = __params.__groups_[__i];
      __params.__end_block_ += __configs[__i].__blocks_ * static_cast<::cuda::std::uint32_t>(__shapes[__i].__copies_);
      __to.__end_block_    = __params.__end_block_;
      __to.__first_tensor_ = __ends[__i] = __first_tensor;
      __to.__tensor_blocks_ = __divisor(__configs[__i].__blocks_ * __groups_[__i].__model_->__dst_.pieces.count);
      __to.__pieces_        = __divisor(__groups_[__i].__model_->__dst_.pieces.count);
      __to.__config_        = __configs[__i];
      ::cuda::barrier_ext::__describe_side(__to.__dst_, __groups_[__i].__model_->__dst_);
      ::cuda::barrier_ext::__describe_side(__to.__src_, __groups_[__i].__model_->__src_);
    }
    for (const __tensor& __each : ::cuda::std::span<const __tensor>(__tensors_, __tensor_count_))
    {
      __params.__tensors_[__ends[__each.__group_]++] = {const_cast<unsigned char*>(__each.__pair_->__dst_.data),
                                                        __each.__pair_->__src_.data};
    }

    const __launch_config& __how               = __params.__launch_;
    const ::cuda::std::uint32_t __shared_bytes = __how.__threads_ / __warp_lanes * __how.__warp_shared_bytes_;
    ::cuda::barrier_ext::__launch(_Params::__maps::__call::__function(),
                                  {__stream, __how.__blocks_, __how.__threads_, __shared_bytes, __starts_early},
                                  __kernels.__find(__configs[0]),
                                  __params);
  }
};

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_COPY_BATCH_H
