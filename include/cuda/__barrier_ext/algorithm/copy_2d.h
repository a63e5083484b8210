//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_COPY_2D_H
#define _CUDA___BARRIER_EXT_ALGORITHM_COPY_2D_H

#include <cuda/__barrier_ext/algorithm/kernels.h>
#include <cuda/__barrier_ext/algorithm/make_job.h>
#include <cuda/__barrier_ext/algorithm/options.h>
#include <cuda/__barrier_ext/algorithm/run.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! @brief Enqueues `__dst[r][c] = __src[r][c]` on `__stream`, for any pitches. It neither allocates nor synchronises.
//! @pre The current device can reach both sides.
//! @throws std::invalid_argument for a mistake in the arguments, such as shapes that differ, before anything is launched.
//! @throws cuda::cuda_error if the launch fails.
template <class _Dst, class _Src>
_BARRIER_EXT_HOST_API static void
copy_2d(::cuda::stream_ref __stream, const _Dst& __dst, const _Src& __src, const options& __options = {})
{
  ::cuda::barrier_ext::__run(::cuda::barrier_ext::__kernels_of_this_file<__copy_job>(),
                             __stream,
                             ::cuda::barrier_ext::__make_copy_job(__dst, __src),
                             __options);
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#elif _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_NAMESPACE

template <class _Stream, class _Dst, class _Src>
void copy_2d(const _Stream&, const _Dst&, const _Src&, const options& = {})
{
  static_assert(sizeof(_Stream) == 0,
                "cuda::barrier_ext::copy_2d needs a CUDA compiler; store_async works without one");
}

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_COPY_2D_H
