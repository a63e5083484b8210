//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_BULK_PLAN_H
#define _CUDA___BARRIER_EXT_ALGORITHM_BULK_PLAN_H

// The shape of the bulk kernel, and where it pays. The figures in it come from measurements on an H100.

#include <cuda/__barrier_ext/algorithm/bulk_mover.h>
#include <cuda/__barrier_ext/algorithm/kernels.h>
#include <cuda/__barrier_ext/algorithm/launch.h>
#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job> __bulk_plan_of(__kernel<_Job> __entry,
                                                                const _Job& __job,
                                                                ::cuda::std::ptrdiff_t __tile_bytes,
                                                                ::cuda::std::uint32_t __warps) noexcept
{
  const auto __bytes = static_cast<::cuda::std::uint32_t>(__tile_bytes / __cache_line * __cache_line);
  __plan<_Job> __how = ::cuda::barrier_ext::__plan_for<__bulk_mover>(
    __entry, __job, __bulk_mover::__lanes, __bytes, __warps * __bulk_mover::__lanes);
  __how.__shared_bytes_ = __warps * __bulk_mover::__shared_bytes(__bytes);
  return __how;
}

//! For the whole GPU. Tiles of 2 KB are fastest, but rows that would leave one half empty get more room. So do rows
//! that go to several places, as that job is nearly all stores.
template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job> __bulk_plan(__kernel<_Job> __entry, const _Job& __job) noexcept
{
  const bool __fills_tiles = __job.__row_bytes() % 2048 == 0 || 2048 % __job.__row_bytes() == 0;
  return ::cuda::barrier_ext::__bulk_plan_of(__entry,
                                             __job,
                                             __job.__fan_out() > 1 ? 8192
                                             : __fills_tiles       ? 2048
                                                                   : 3072,
                                             1);
}

//! For a few blocks, which are only as fast as they have bytes in flight. Each takes as much of an SM's shared memory
//! as its tiles can use.
template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job>
__deep_bulk_plan(__kernel<_Job> __entry, const _Job& __job, int __blocks)
{
  const char* const __function = _Job::__function();
  int __device                 = 0;
  int __memory                 = 0;
  ::cuda::barrier_ext::__require_success(__function, ::cudaGetDevice(&__device));
  ::cuda::barrier_ext::__require_success(
    __function, ::cudaDeviceGetAttribute(&__memory, ::cudaDevAttrMaxSharedMemoryPerBlockOptin, __device));

  constexpr int __warps               = __most_threads / __bulk_mover::__lanes;
  const ::cuda::std::ptrdiff_t __room = __memory / __warps - __bulk_mover::__shared_bytes(0);
  const ::cuda::std::ptrdiff_t __rows =
    ::cuda::barrier_ext::__least<::cuda::std::ptrdiff_t>(__job.__dense_rows(), __bulk_mover::__lanes);
  const ::cuda::std::ptrdiff_t __use =
    ::cuda::barrier_ext::__least(__job.__bytes() / __blocks / __warps, __rows * __job.__row_bytes());
  const __plan<_Job> __how = ::cuda::barrier_ext::__bulk_plan_of(
    __entry, __job, ::cuda::barrier_ext::__least(__room, __use + __cache_line), __warps);

  // Every caller sets the same limit, so host threads cannot undercut each other.
  ::cuda::barrier_ext::__require_success(
    __function, ::cudaFuncSetAttribute(__how.__entry(), ::cudaFuncAttributeMaxDynamicSharedMemorySize, __memory));
  return __how;
}

//! Whether the bulk kernel beats the plain one, whose plan is `__plain`, on the whole GPU. Mostly they tie.
template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API bool __bulk_pays(const _Job& __job, const __plan<_Job>& __plain) noexcept
{
  if (__job.__holds_source_)
  {
    return true;
  }
  // The way through shared memory delays the first byte, and only the plain kernel combines equal indices.
  if (__job.__bytes() < 16 << 20 || __job.__row_bytes() <= 256 || _Job::__writer::__combines)
  {
    return false;
  }
  const auto __mean_tile = static_cast<::cuda::std::uint64_t>(__job.__bytes()) / __plain.__tiles_.__count();
  return __job.__fan_out() > 1 || 4 * __mean_tile < 3 * __plain.__tiles_.__most_bytes();
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_BULK_PLAN_H
