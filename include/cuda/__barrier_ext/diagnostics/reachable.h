//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_DIAGNOSTICS_REACHABLE_H
#define _CUDA___BARRIER_EXT_DIAGNOSTICS_REACHABLE_H

// Refuses a view that runs past its allocation, or that the device cannot reach. A kernel would overwrite the next
// allocation, or fault and take the context down. Only the view's ends are looked at, so the time is constant.

#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/diagnostics/address_info.h>
#include <cuda/__barrier_ext/diagnostics/error.h>
#include <cuda/std/cstddef>

#if _BARRIER_EXT_HAS_RUNTIME()

#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! What the device will do with a view.
struct __memory_use
{
  bool __writes_;
  bool __touches_ends_; //!< Indices or coordinates may pick only the mapped part of a virtual range.
  bool __runs_later_; //!< As a captured call does. The memory need not exist until then.
};

[[nodiscard]] _BARRIER_EXT_HOST_API inline bool __device_reads_pageable_memory(const char* __function)
{
  int __device = 0;
  int __reads  = 0;
  ::cuda::barrier_ext::__require_success(__function, ::cudaGetDevice(&__device));
  ::cuda::barrier_ext::__require_success(
    __function, ::cudaDeviceGetAttribute(&__reads, ::cudaDevAttrPageableMemoryAccess, __device));
  return __reads != 0;
}

_BARRIER_EXT_HOST_API inline void
__check_access(__requirement __check, const char* __name, const __address_info& __end, __memory_use __use)
{
  if (__end.__is_mapped())
  {
    __check(__end.__is_reachable(),
            __name,
            "is in memory that the current device cannot reach; see cudaDeviceEnablePeerAccess and cuMemSetAccess");
    __check(!__use.__writes_ || !__end.__is_read_only(), __name, "is in memory that the current device may only read");
  }
  else
  {
    __check(!__use.__touches_ends_ || __use.__runs_later_,
            __name,
            "starts or ends in a part of a virtual range that is not mapped");
  }
}

//! What a check has learnt. Any view within the range would pass the same check.
struct __reached_memory
{
  bool __is_on_host_     = false;
  ::CUdeviceptr __start_ = 0;
  ::CUdeviceptr __end_   = 0;
};

//! Checks the `__bytes` from `__data` on, of which there is at least one.
//! @pre A context is current.
_BARRIER_EXT_HOST_API inline __reached_memory __check_reachable(
  __requirement __check, const char* __name, const void* __data, ::cuda::std::size_t __bytes, __memory_use __use)
{
  const char* const __function = __check.__function_;
  const auto __start           = reinterpret_cast<::CUdeviceptr>(__data);
  const __address_info __first(__function, __start);
  if (!__first.__has_range())
  {
    __check(::cuda::barrier_ext::__device_reads_pageable_memory(__function)
              || (__use.__runs_later_ && !::cuda::barrier_ext::__is_pageable(__function, __data)),
            __name,
            "must be in device memory or pinned host memory; see cudaMallocHost and cudaHostRegister");
    return {};
  }
  ::cuda::barrier_ext::__check_access(__check, __name, __first, __use);

  const ::cuda::std::size_t __room = __first.__range_end() - __start;
  if (__bytes <= __room && !__first.__is_virtual())
  {
    return {__first.__is_on_host(), __first.__range_start(), __first.__range_end()};
  }
  const __address_info __last(__function, __start + __bytes - 1);
  if (__bytes > __room)
  {
    const __address_info __next(__function, __first.__range_end());
    if (__first.__is_pinned() && !(__next.__has_range() && __last.__has_range())
        && ::cuda::barrier_ext::__device_reads_pageable_memory(__function))
    {
      return {true}; // A part of a host buffer was pinned, and the device reaches the rest too.
    }
    __check(__first.__may_continue_in(__next) && __first.__may_continue_in(__last),
            __name,
            "spans %lld bytes, but its allocation ends after %lld",
            __bytes,
            __room);
  }
  ::cuda::barrier_ext::__check_access(__check, __name, __last, __use);
  return {__first.__is_on_host()};
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_RUNTIME()

#endif // _CUDA___BARRIER_EXT_DIAGNOSTICS_REACHABLE_H
