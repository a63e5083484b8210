//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_LAUNCH_H
#define _CUDA___BARRIER_EXT_ALGORITHM_LAUNCH_H

// A kernel with the shape that it is to run in, and its launch.

#include <cuda/__barrier_ext/algorithm/kernels.h>
#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/support/address.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/__cmath/ceil_div.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/limits>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#  include <cuda_runtime.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

template <class _Job>
struct __plan
{
  __kernel<_Job> __kernel_;
  __tiling __tiles_;
  ::cuda::std::uint32_t __lanes_;
  ::cuda::std::uint32_t __threads_;
  ::cuda::std::uint32_t __shared_bytes_;

  [[nodiscard]] _BARRIER_EXT_HOST_API const void* __entry() const noexcept
  {
    return reinterpret_cast<const void*>(__kernel_);
  }

  //! The grid that has a team for each tile.
  [[nodiscard]] _BARRIER_EXT_HOST_API ::cuda::std::ptrdiff_t __blocks() const noexcept
  {
    return static_cast<::cuda::std::ptrdiff_t>(
      ::cuda::ceil_div(__tiles_.__count(), ::cuda::std::uint64_t{__threads_ / __lanes_}));
  }

  [[nodiscard]] _BARRIER_EXT_HOST_API bool __exceeds(int __max_blocks) const noexcept
  {
    return __max_blocks != 0 && __blocks() > __max_blocks;
  }
};

template <class _Mover, class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job> __plan_for(__kernel<_Job> __entry,
                                                            const _Job& __job,
                                                            ::cuda::std::ptrdiff_t __tile_rows,
                                                            ::cuda::std::ptrdiff_t __tile_bytes,
                                                            ::cuda::std::uint32_t __threads) noexcept
{
  const __tiling __tiles(__job.__dense_rows(), __job.__row_bytes(), __tile_rows, __tile_bytes);
  return {__entry, __tiles, _Mover::__lanes, __threads, 0};
}

template <class _Job>
_BARRIER_EXT_HOST_API void
__launch(::cudaStream_t __stream, _Job __job, __plan<_Job> __how, int __max_blocks, bool __starts_early)
{
  const int __limit = __max_blocks == 0 ? ::cuda::std::numeric_limits<int>::max() : __max_blocks;
  // A plan with no tiles is launched too, to warm up.
  const auto __blocks =
    __how.__blocks() == 0 ? 1 : ::cuda::barrier_ext::__least<::cuda::std::ptrdiff_t>(__how.__blocks(), __limit);

  ::cudaLaunchAttribute __early{};
  __early.id                                         = ::cudaLaunchAttributeProgrammaticStreamSerialization;
  __early.val.programmaticStreamSerializationAllowed = 1;

  ::cudaLaunchConfig_t __config{};
  __config.gridDim          = ::dim3(static_cast<unsigned>(__blocks));
  __config.blockDim         = ::dim3(__how.__lanes_, __how.__threads_ / __how.__lanes_);
  __config.dynamicSmemBytes = __how.__shared_bytes_;
  __config.stream           = __stream;
  __config.attrs            = &__early;
  __config.numAttrs         = __starts_early ? 1 : 0;
  ::cuda::barrier_ext::__require_success(_Job::__function(),
                                         ::cudaLaunchKernelEx(&__config, __how.__kernel_, __job, __how.__tiles_));
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_LAUNCH_H
