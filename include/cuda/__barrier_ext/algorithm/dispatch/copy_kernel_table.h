//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_COPY_KERNEL_TABLE_H
#define _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_COPY_KERNEL_TABLE_H

#include <cuda/__barrier_ext/algorithm/copy/config.h>
#include <cuda/__barrier_ext/algorithm/copy/kernels.h>
#include <cuda/__barrier_ext/algorithm/dispatch/launch.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/std/bit>
#include <cuda/std/initializer_list>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! Every kernel that one file can launch with these parameters. Those that it has no use for are null.
template <class _Params>
struct __copy_kernel_table
{
  using __kernel = void (*)(_Params);

  __kernel __bulk_;

  __kernel __any_; //!< For a list, in place of the rest.
  __kernel __thread_batch_;
  __kernel __ragged_warp_;
  __kernel __short_shifting_;
  __kernel __long_shifting_;
  __kernel __warp_[5]; //!< For words of 1, 2, 4, 8 and 16 bytes.

  [[nodiscard]] _BARRIER_EXT_HOST_API __kernel __find(const __agent_config& __config) const noexcept
  {
    switch (__config.__agent_)
    {
      case __agent::__bulk:
        return __bulk_;
      case __agent::__ragged_warp:
        return __ragged_warp_;
      case __agent::__thread_batch:
        return __any_ != nullptr ? __any_ : __thread_batch_;
      case __agent::__short_shifting:
        return __any_ != nullptr ? __any_ : __short_shifting_;
      case __agent::__long_shifting:
        return __any_ != nullptr ? __any_ : __long_shifting_;
      default:
        return __any_ != nullptr ? __any_ : __warp_[::cuda::std::countr_zero(__config.__word_size_)];
    }
  }

  //! Returns whether the code that the device runs is for sm_90 or later. An H100 can run compute_80 PTX.
  _BARRIER_EXT_HOST_API bool __load(const char* __function) const
  {
    for (const __kernel __each : {__any_, __ragged_warp_, __thread_batch_, __short_shifting_, __long_shifting_})
    {
      ::cuda::barrier_ext::__load_kernel(__function, __each);
    }
    for (const __kernel __each : __warp_)
    {
      ::cuda::barrier_ext::__load_kernel(__function, __each);
    }
    return ::cuda::barrier_ext::__load_kernel(__function, __bulk_) >= int{__most_threads};
  }
};

template <class _Params, class _Agent, bool _IsWanted = _Params::__is_single>
[[nodiscard]] _BARRIER_EXT_HOST_API static constexpr auto __kernel_if_used() noexcept -> void (*)(_Params)
{
  if constexpr (_IsWanted && _Agent::template __serves<typename _Params::__maps::__call::__store_op>)
  {
    return ::cuda::barrier_ext::__plain_copy_kernel<_Agent, _Params>;
  }
  else
  {
    return nullptr;
  }
}

template <class _Params>
[[nodiscard]] _BARRIER_EXT_HOST_API static __copy_kernel_table<_Params> __kernels_of_this_file() noexcept
{
  return {
    ::cuda::barrier_ext::__bulk_copy_kernel<_Params>,

    ::cuda::barrier_ext::__kernel_if_used<_Params, __any_plain_agent, !_Params::__is_single>(),
    ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__thread_batch>>(),
    ::cuda::barrier_ext::__kernel_if_used<_Params,
                                          __plain_agent<__agent::__ragged_warp, 16>,
                                          !__has_few_threads<_Params> && _Params::__maps::__src_map::__is_indexed>(),
    ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__short_shifting>>(),
    ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__long_shifting>>(),
    {::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__warp, 1>>(),
     ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__warp, 2>>(),
     ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__warp, 4>>(),
     ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__warp, 8>>(),
     ::cuda::barrier_ext::__kernel_if_used<_Params, __plain_agent<__agent::__warp, 16>>()}};
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_COPY_KERNEL_TABLE_H
