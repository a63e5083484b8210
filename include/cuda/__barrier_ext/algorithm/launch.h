//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_LAUNCH_H
#define _CUDA___BARRIER_EXT_ALGORITHM_LAUNCH_H

// The one kernel of all launchers, and its launch. A *mover* is the code by which a team of `__lanes` threads moves a
// tile of a job. A block has a team's lanes in x, and its teams in y.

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

#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

inline constexpr ::cuda::std::uint32_t __most_threads = 256;

//! Teams work alone. Each moves one tile, as short-lived blocks measure faster than a persistent grid, and takes more
//! only if the grid is too small for that. On sm_90 the kernel may start before the one ahead of it in the stream has
//! ended, so it waits for that before it touches global memory.
template <class _Mover, class _Job>
__global__ void __launch_bounds__(__most_threads) __rows_kernel(const _Job __job, const __tiling __tiles)
{
  const _Mover __mover(__tiles);
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cudaGridDependencySynchronize();))
  const auto __teams = ::cuda::std::uint64_t{blockDim.y};
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint64_t __index = blockIdx.x * __teams + threadIdx.y; __index < __tiles.__count();
       __index += gridDim.x * __teams)
  {
    __mover(__job, __tiles[__index]);
  }
}

template <class _Job>
struct __plan
{
  void (*__kernel_)(_Job, __tiling);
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

  //! The target whose code the current device runs. It can be older than the device: an H100 runs compute_80 PTX.
  [[nodiscard]] _BARRIER_EXT_HOST_API int __ptx_version() const
  {
    ::cudaFuncAttributes __attributes{};
    ::cuda::barrier_ext::__require_success(_Job::__function(), ::cudaFuncGetAttributes(&__attributes, __entry()));
    return __attributes.ptxVersion;
  }
};

template <class _Mover, class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API __plan<_Job> __plan_for(const _Job& __job,
                                                            ::cuda::std::ptrdiff_t __tile_rows,
                                                            ::cuda::std::ptrdiff_t __tile_bytes,
                                                            ::cuda::std::uint32_t __threads) noexcept
{
  const __tiling __tiles(__job.__dense_rows(), __job.__row_bytes(), __tile_rows, __tile_bytes);
  return {::cuda::barrier_ext::__rows_kernel<_Mover, _Job>, __tiles, _Mover::__lanes, __threads, 0};
}

template <class _Job>
_BARRIER_EXT_HOST_API void
__launch(::cudaStream_t __stream, _Job __job, __plan<_Job> __how, int __max_blocks, bool __starts_early)
{
  const int __limit   = __max_blocks == 0 ? ::cuda::std::numeric_limits<int>::max() : __max_blocks;
  const auto __blocks = ::cuda::barrier_ext::__least<::cuda::std::ptrdiff_t>(__how.__blocks(), __limit);
  void* __arguments[] = {&__job, &__how.__tiles_};

  // An early start hides part of the launch. Older code lacks the wait that makes it safe.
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
                                         ::cudaLaunchKernelExC(&__config, __how.__entry(), __arguments));
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_LAUNCH_H
