//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_RUN_H
#define _CUDA___BARRIER_EXT_ALGORITHM_RUN_H

// Applies a launcher's options to a job whose arguments have been checked.

#include <cuda/__barrier_ext/algorithm/bulk_mover.h>
#include <cuda/__barrier_ext/algorithm/bulk_plan.h>
#include <cuda/__barrier_ext/algorithm/hold.h>
#include <cuda/__barrier_ext/algorithm/kernels.h>
#include <cuda/__barrier_ext/algorithm/launch.h>
#include <cuda/__barrier_ext/algorithm/options.h>
#include <cuda/__barrier_ext/algorithm/plain_plan.h>
#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/driver.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/indices.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/__barrier_ext/support/reachable.h>
#include <cuda/__barrier_ext/support/rows.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job>
__choose_plan(const __kernel_table<_Job>& __kernels, const _Job& __job, const options& __options, bool __is_hopper_code)
{
  if (__options.method != copy_method::bulk)
  {
    __plan<_Job> __plain = ::cuda::barrier_ext::__plain_plan(__kernels, __job, __is_hopper_code);
    const bool __aligned = __job.__rows_.__word_size() == __bulk_alignment;
    const bool __starved = __plain.__exceeds(__options.max_blocks);
    // A tile has at most 32 rows, so for the shortest ones shared memory holds no more than registers do.
    const bool __pays = __starved ? __job.__row_bytes() > 32 : ::cuda::barrier_ext::__bulk_pays(__job, __plain);
    if (__options.method == copy_method::plain || !__aligned || !__pays || !__is_hopper_code)
    {
      __plain.__threads_ = __starved ? __most_threads : __plain.__threads_;
      return __plain;
    }
  }
  const __plan<_Job> __bulk = ::cuda::barrier_ext::__bulk_plan(__kernels.__bulk_, __job);
  return __bulk.__exceeds(__options.max_blocks)
           ? ::cuda::barrier_ext::__deep_bulk_plan(__kernels.__bulk_, __job, __options.max_blocks)
           : __bulk;
}

//! Whether the user manages L2 for this stream. Holding a source would undo that.
[[nodiscard]] _BARRIER_EXT_HOST_API inline bool __has_access_window(const char* __function, ::cudaStream_t __stream)
{
  ::cudaStreamAttrValue __value{};
  ::cuda::barrier_ext::__require_success(
    __function, ::cudaStreamGetAttribute(__stream, ::cudaStreamAttributeAccessPolicyWindow, &__value));
  return __value.accessPolicyWindow.num_bytes != 0;
}

template <class _Tp>
_BARRIER_EXT_HOST_API void
__check_reachable_rows(__requirement __check, const char* __name, rows_view<_Tp> __rows, __memory_use __use)
{
  if (!__rows.empty())
  {
    const auto __elements = static_cast<::cuda::std::size_t>((__rows.count() - 1) * __rows.stride() + __rows.width());
    ::cuda::barrier_ext::__check_reachable(__check, __name, __rows.data(), __elements * sizeof(_Tp), __use);
  }
}

template <class _Job>
_BARRIER_EXT_HOST_API void __check_memory(__requirement __check, const _Job& __job, bool __is_captured)
{
  const bool __writes_all = _Job::__gathers && !__job.__policy_.__leaves_gaps();
  const bool __reads_all  = !_Job::__gathers || !_Job::__is_indexed;
  ::cuda::barrier_ext::__check_reachable_rows(
    __check, _Job::__names().__dst_, __job.__rows_.__dst_, {true, __writes_all, __is_captured});
  ::cuda::barrier_ext::__check_reachable_rows(
    __check, _Job::__names().__src_, __job.__rows_.__src_, {false, __reads_all, __is_captured});
  ::cuda::barrier_ext::__check_reachable_rows(
    __check, "indices", ::cuda::barrier_ext::__index_memory(__job.__indices_), {false, true, __is_captured});
}

//! An empty call needs no GPU, but it may be the first of several. Beyond loading the kernels, a first launch makes room for
//! their `printf`, which also waits for other streams. So it launches one that has nothing to do.
template <class _Job>
_BARRIER_EXT_HOST_API void __warm_up(const __kernel_table<_Job>& __kernels, ::cudaStream_t __stream, _Job __job)
{
  auto __capture = ::cudaStreamCaptureStatusNone;
  if (::cudaStreamIsCapturing(__stream, &__capture) != ::cudaSuccess || __capture != ::cudaStreamCaptureStatusNone
      || (__kernels.__load(__kernels.__had_empty_launch) & __kernels.__had_empty_launch) != 0)
  {
    return;
  }
  const __plan<_Job> __no_tiles{
    __kernels.__bulk_, {}, __bulk_mover::__lanes, __bulk_mover::__lanes, __bulk_mover::__shared_bytes(0)};
  ::cuda::barrier_ext::__launch(__stream, __job, __no_tiles, 0, false);
}

template <class _Job>
_BARRIER_EXT_HOST_API void
__run(const __kernel_table<_Job>& __kernels, ::cuda::stream_ref __stream, _Job __job, const options& __options)
{
  const __requirement __check{_Job::__function()};
  __check(copy_method::automatic <= __options.method && __options.method <= copy_method::plain,
          "options.method",
          "is %lld, which is no copy_method",
          __options.method);
  __check(__options.max_blocks >= 0, "options.max_blocks", "is negative, %lld", __options.max_blocks);
  if (__job.__bytes() == 0 || __job.__fan_out() == 0)
  {
    ::cuda::barrier_ext::__warm_up(__kernels, __stream.get(), __job);
    return;
  }

  __check(__options.method != copy_method::bulk || __job.__rows_.__word_size() == __bulk_alignment,
          "options.method",
          "is bulk, which needs addresses, pitches and rows that are multiples of 16 bytes; these are multiples of "
          "only %lld",
          __job.__rows_.__word_size());
  // This call also binds the context.
  auto __capture = ::cudaStreamCaptureStatusNone;
  ::cuda::barrier_ext::__require_success(_Job::__function(), ::cudaStreamIsCapturing(__stream.get(), &__capture));
  const bool __is_hopper_code = (__kernels.__load() & __kernels.__runs_hopper_code) != 0;
  __check(__options.method != copy_method::bulk || __is_hopper_code,
          "options.method",
          "is bulk, which needs code for sm_90 or later; this device runs code that was compiled for an older target");
  ::cuda::barrier_ext::__check_memory(__check, __job, __capture != ::cudaStreamCaptureStatusNone);

  __job.__holds_source_    = __options.max_blocks == 0 && __is_hopper_code && ::cuda::barrier_ext::__holding_pays(__job)
                             && !::cuda::barrier_ext::__has_access_window(_Job::__function(), __stream.get());
  const __plan<_Job> __how = ::cuda::barrier_ext::__choose_plan(__kernels, __job, __options, __is_hopper_code);

  // Older code lacks the wait that makes an early start safe.
  ::cuda::barrier_ext::__launch(
    __stream.get(), __job, __how, __options.max_blocks, __options.overlap_launch && __is_hopper_code);
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_RUN_H
