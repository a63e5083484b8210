//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_GATHER_SCATTER_ROWS_H
#define _CUDA___BARRIER_EXT_ALGORITHM_GATHER_SCATTER_ROWS_H

#include <cuda/__barrier_ext/algorithm/kernels.h>
#include <cuda/__barrier_ext/algorithm/make_job.h>
#include <cuda/__barrier_ext/algorithm/options.h>
#include <cuda/__barrier_ext/algorithm/row_job.h>
#include <cuda/__barrier_ext/algorithm/run.h>
#include <cuda/__barrier_ext/algorithm/writer.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/__barrier_ext/support/reduction.h>
#include <cuda/__barrier_ext/support/row_arguments.h>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! @brief Enqueues `__dst[i] = __table[__indices[i]]` on `__stream`. It neither allocates nor synchronises.
//! @pre The current device can reach all three.
//! @throws std::invalid_argument for a mistake in the arguments, before anything is launched.
//! @throws cuda::cuda_error if the launch fails.
template <class _Dst, class _Table, class _Indices>
_BARRIER_EXT_HOST_API static void gather_rows(::cuda::stream_ref __stream,
                                              const _Dst& __dst,
                                              const _Table& __table,
                                              const _Indices& __indices,
                                              const options& __options = {})
{
  using _Job = __row_job<__direction::__gather, _Indices>;
  ::cuda::barrier_ext::__run(::cuda::barrier_ext::__kernels_of_this_file<_Job>(),
                             __stream,
                             ::cuda::barrier_ext::__make_job<_Job>(__dst, __table, __indices, __options.indices),
                             __options);
}

//! @brief Enqueues `__table[__indices[i]] = __src[i]` on `__stream`, and is otherwise as `gather_rows`.
//!
//! With a rank-2 mdspan of indices, row `i` is read once and goes to every `__indices(i, j)`. Where indices repeat, each
//! byte of that row comes from one of its sources.
template <class _Table, class _Src, class _Indices>
_BARRIER_EXT_HOST_API static void scatter_rows(::cuda::stream_ref __stream,
                                               const _Table& __table,
                                               const _Src& __src,
                                               const _Indices& __indices,
                                               const options& __options = {})
{
  using _Job = __row_job<__direction::__scatter, _Indices>;
  ::cuda::barrier_ext::__run(::cuda::barrier_ext::__kernels_of_this_file<_Job>(),
                             __stream,
                             ::cuda::barrier_ext::__make_job<_Job>(__table, __src, __indices, __options.indices),
                             __options);
}

//! @brief As `scatter_rows`, but each element becomes `op(element, source)`. Repeated indices accumulate, in no fixed
//! order or grouping.
//! @tparam _Op A tag, as for `cp_reduce_async_bulk_shared_to_global`.
template <class _Table, class _Src, class _Indices, class _Op>
_BARRIER_EXT_HOST_API static void scatter_reduce_rows(::cuda::stream_ref __stream,
                                                      const _Table& __table,
                                                      const _Src& __src,
                                                      const _Indices& __indices,
                                                      _Op,
                                                      const options& __options = {})
{
  using _Job = __row_job<__direction::__scatter, _Indices, __reduce_into<__reduction_for<_Op, __element_of<_Table>>>>;
  ::cuda::barrier_ext::__run(::cuda::barrier_ext::__kernels_of_this_file<_Job>(),
                             __stream,
                             ::cuda::barrier_ext::__make_job<_Job>(__table, __src, __indices, __options.indices),
                             __options);
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#elif _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_NAMESPACE

template <class _Stream, class _Dst, class _Table, class _Indices>
void gather_rows(const _Stream&, const _Dst&, const _Table&, const _Indices&, const options& = {})
{
  static_assert(sizeof(_Stream) == 0,
                "cuda::barrier_ext::gather_rows needs a CUDA compiler; gather_async works without one");
}

template <class _Stream, class _Table, class _Src, class _Indices>
void scatter_rows(const _Stream&, const _Table&, const _Src&, const _Indices&, const options& = {})
{
  static_assert(sizeof(_Stream) == 0,
                "cuda::barrier_ext::scatter_rows needs a CUDA compiler; scatter_async works without one");
}

template <class _Stream, class _Table, class _Src, class _Indices, class _Op>
void scatter_reduce_rows(const _Stream&, const _Table&, const _Src&, const _Indices&, _Op, const options& = {})
{
  static_assert(sizeof(_Stream) == 0,
                "cuda::barrier_ext::scatter_reduce_rows needs a CUDA compiler; scatter_reduce_async works without one");
}

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_GATHER_SCATTER_ROWS_H
