//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_CHECK_MEMORY_H
#define _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_CHECK_MEMORY_H

// Asks the driver about the memory of a launcher's arguments.

#include <cuda/__barrier_ext/algorithm/dispatch/byte_view.h>
#include <cuda/__barrier_ext/algorithm/dispatch/validate.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/reachable.h>
#include <cuda/__barrier_ext/types/address.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/initializer_list>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! The tensors of a list often share an allocation, and the driver is then asked only once.
class __side_memory
{
  __memory_use __use_;
  __reached_memory __last_;
  bool __is_on_host_ = false;

public:
  _BARRIER_EXT_HOST_API explicit __side_memory(__memory_use __use) noexcept
      : __use_(__use)
  {}

  _BARRIER_EXT_HOST_API void __add(__requirement __check, const char* __name, const __byte_view& __view)
  {
    const ::cuda::std::uintptr_t __start = ::cuda::barrier_ext::__address(__view.data);
    const auto __bytes                   = static_cast<::cuda::std::size_t>(__view.__extent());
    if (__bytes != 0 && (__start < __last_.__start_ || __start + __bytes > __last_.__end_))
    {
      __last_       = ::cuda::barrier_ext::__check_reachable(__check, __name, __view.data, __bytes, __use_);
      __is_on_host_ = __is_on_host_ || __last_.__is_on_host_;
    }
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API bool __is_on_host() const noexcept
  {
    return __is_on_host_;
  }
};

//! Returns whether any rows are in pinned host memory.
//! @pre A context is current.
[[nodiscard]] _BARRIER_EXT_HOST_API inline bool __check_memory(const __copy_request& __request, bool __is_captured)
{
  const bool __is_counted =
    __request.__dst_indices_.__count_.data != nullptr || __request.__src_indices_.__count_.data != nullptr;
  const bool __uses_all =
    !__is_counted && __request.__tensors_[0].__dst_.pages.count == 1 && __request.__tensors_[0].__src_.pages.count == 1;
  const bool __writes_all =
    __uses_all && !__request.__dst_indices_.__exists_ && !__request.__options_.indices.__leaves_gaps();
  __side_memory __dst({true, __writes_all, __is_captured});
  __side_memory __src({false, __uses_all && !__request.__src_indices_.__exists_, __is_captured});
  for (const __view_pair& __pair : __request.__tensors_)
  {
    __dst.__add(__request.__check_of(__pair), __request.__names_.__dst_, __pair.__dst_);
    if (__pair.__src_.data != __pair.__dst_.data || __pair.__src_.__extent() > __pair.__dst_.__extent())
    {
      __src.__add(__request.__check_of(__pair), __request.__names_.__src_, __pair.__src_);
    }
  }
  __side_memory __indices({false, !__is_counted, __is_captured});
  for (const __index_view* __each : {&__request.__dst_indices_, &__request.__src_indices_})
  {
    __indices.__add({__request.__function_}, __each->__name_, __each->__memory_);
    __side_memory({false, true, __is_captured}).__add({__request.__function_}, "count", __each->__count_);
  }
  return __dst.__is_on_host() || __src.__is_on_host();
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_DISPATCH_CHECK_MEMORY_H
