//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_RUN_H
#define _CUDA___BARRIER_EXT_ALGORITHM_RUN_H

// Applies a launcher's options to a job whose arguments have been checked.

#include <cuda/__barrier_ext/algorithm/bulk_plan.h>
#include <cuda/__barrier_ext/algorithm/hold.h>
#include <cuda/__barrier_ext/algorithm/launch.h>
#include <cuda/__barrier_ext/algorithm/options.h>
#include <cuda/__barrier_ext/algorithm/plain_plan.h>
#include <cuda/__barrier_ext/algorithm/reachable.h>
#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/indices.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job>
__choose_plan(const _Job& __job, const options& __options, bool __is_hopper_code)
{
  if (__options.method != copy_method::bulk)
  {
    __plan<_Job> __plain = ::cuda::barrier_ext::__plain_plan(__job, __is_hopper_code);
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
  const __plan<_Job> __bulk = ::cuda::barrier_ext::__bulk_plan(__job);
  return __bulk.__exceeds(__options.max_blocks) ? ::cuda::barrier_ext::__deep_bulk_plan(__job, __options.max_blocks)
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

template <class _Job>
_BARRIER_EXT_HOST_API void __run(::cuda::stream_ref __stream, _Job __job, const options& __options)
{
  const __requirement __check{_Job::__function()};
  __check(copy_method::automatic <= __options.method && __options.method <= copy_method::plain,
          "options.method",
          "is %lld, which is no copy_method",
          __options.method);
  __check(__options.max_blocks >= 0, "options.max_blocks", "is negative, %lld", __options.max_blocks);
  if (__job.__bytes() == 0 || __job.__fan_out() == 0)
  {
    return;
  }

  __check(__options.method != copy_method::bulk || __job.__rows_.__word_size() == __bulk_alignment,
          "options.method",
          "is bulk, which needs addresses, pitches and rows that are multiples of 16 bytes; these are multiples of "
          "only %lld",
          __job.__rows_.__word_size());
  const int __version         = ::cuda::barrier_ext::__bulk_plan(__job).__ptx_version();
  const bool __is_hopper_code = __version >= 90;
  __check(__options.method != copy_method::bulk || __is_hopper_code,
          "options.method",
          "is bulk, which needs code for sm_90 or later; this device runs code for sm_%lld",
          __version);

  __job.__holds_source_    = __options.max_blocks == 0 && __is_hopper_code && ::cuda::barrier_ext::__holding_pays(__job)
                             && !::cuda::barrier_ext::__has_access_window(_Job::__function(), __stream.get());
  const __plan<_Job> __how = ::cuda::barrier_ext::__choose_plan(__job, __options, __is_hopper_code);

  ::cuda::barrier_ext::__check_reachable(__check, __stream.get(), _Job::__names().__dst_, __job.__rows_.__dst_);
  ::cuda::barrier_ext::__check_reachable(__check, __stream.get(), _Job::__names().__src_, __job.__rows_.__src_);
  ::cuda::barrier_ext::__check_reachable(
    __check, __stream.get(), "indices", ::cuda::barrier_ext::__index_memory(__job.__indices_));
  ::cuda::barrier_ext::__launch(__stream.get(), __job, __how, __options.max_blocks, __is_hopper_code);
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_RUN_H
