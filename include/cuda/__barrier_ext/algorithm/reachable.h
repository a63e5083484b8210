//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_REACHABLE_H
#define _CUDA___BARRIER_EXT_ALGORITHM_REACHABLE_H

// Finds host memory that was not pinned, before a kernel faults on it and takes the context down.

#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! It looks at the view's first byte.
template <class _Rows>
_BARRIER_EXT_HOST_API void
__check_reachable(__requirement __check, ::cudaStream_t __stream, const char* __name, _Rows __rows)
{
  if (__rows.empty())
  {
    return;
  }
  ::cudaPointerAttributes __memory{};
  ::cuda::barrier_ext::__require_success(__check.__function_, ::cudaPointerGetAttributes(&__memory, __rows.data()));
  if (__memory.type != ::cudaMemoryTypeUnregistered)
  {
    return;
  }

  // Some systems let the device read all host memory. And what a graph allocates exists only once it runs.
  int __device   = 0;
  int __pageable = 0;
  auto __capture = ::cudaStreamCaptureStatusNone;
  ::cuda::barrier_ext::__require_success(__check.__function_, ::cudaGetDevice(&__device));
  ::cuda::barrier_ext::__require_success(
    __check.__function_, ::cudaDeviceGetAttribute(&__pageable, ::cudaDevAttrPageableMemoryAccess, __device));
  ::cuda::barrier_ext::__require_success(__check.__function_, ::cudaStreamIsCapturing(__stream, &__capture));
  __check(__pageable != 0 || __capture != ::cudaStreamCaptureStatusNone,
          __name,
          "must be in device memory or pinned host memory; see cudaMallocHost and cudaHostRegister");
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_REACHABLE_H
