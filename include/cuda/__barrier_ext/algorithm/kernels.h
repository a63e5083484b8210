//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_KERNELS_H
#define _CUDA___BARRIER_EXT_ALGORITHM_KERNELS_H

// The one kernel template of all launchers, and the table of its forms for one job. A *mover* is the code by which a
// team of `__lanes` threads moves a tile of a job. A block has a team's lanes in x, and its teams in y.

#include <cuda/__barrier_ext/algorithm/bulk_mover.h>
#include <cuda/__barrier_ext/algorithm/shifting_mover.h>
#include <cuda/__barrier_ext/algorithm/tiling.h>
#include <cuda/__barrier_ext/algorithm/word_mover.h>
#include <cuda/__barrier_ext/ptx/scatter_scope.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/driver.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/__barrier_ext/support/version.h>
#include <cuda/std/atomic>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

inline constexpr ::cuda::std::uint32_t __most_threads = 256;

//! A bulk kernel that was compiled for an older target is never given work, and says so by taking fewer threads. Its
//! `ptxVersion` would not tell: after a device link, that is the version of the whole image.
template <class _Mover>
static constexpr ::cuda::std::uint32_t __launch_bound =
  ::cuda::std::is_same_v<_Mover, __bulk_mover> && CUDA_BARRIER_EXT_HAS_BULK_COPIES == 0 ? __most_threads / 2
                                                                                        : __most_threads;

//! Teams work alone. Each moves one tile, as short-lived blocks measure faster than a persistent grid, and takes more
//! only if the grid is too small for that. With `options::overlap_launch` the kernel may start before the one ahead of it
//! in the stream has ended, so it waits for that before it touches global memory.
template <class _Mover, class _Job>
static __global__ void __launch_bounds__(__launch_bound<_Mover>) __rows_kernel(const _Job __job, const __tiling __tiles)
{
  [[maybe_unused]] const __scatter_scope __repeats(__scatter_scope::__whole_grid);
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

//! The words that each lane has in flight: just enough to cover the wait for an index, as more disturb DRAM.
template <class _Job, ::cuda::std::size_t _Size>
inline constexpr ::cuda::std::uint32_t __words_in_flight = _Size < 16                  ? 8
                                                           : _Job::__writer::__reduces ? 4
                                                           : _Job::__is_indexed        ? 2
                                                                                       : 1;

template <class _Job, ::cuda::std::size_t _Size>
using __word_mover_for = __word_mover<_Size, __words_in_flight<_Job, _Size>>;

using __small_shifting_mover = __shifting_mover<8>;
using __large_shifting_mover = __shifting_mover<16>;

template <class _Job>
using __kernel = void (*)(_Job, __tiling);

//! Every kernel that one file can launch for a job. Those that the job has no use for are null.
template <class _Job>
struct __kernel_table
{
  __kernel<_Job> __bulk_;
  __kernel<_Job> __shifting_[2]; //!< The small one, and the large one.
  __kernel<_Job> __words_[5]; //!< For words of 1, 2, 4, 8 and 16 bytes.

  //! Contexts that have loaded them all: four times the context's number, plus flags. A miss only costs time.
  mutable ::cuda::std::atomic<unsigned long long> __loaded_[16]{};

  //! The code that the device runs is for sm_90 or later. An H100 can run compute_80 PTX.
  static constexpr unsigned long long __runs_hopper_code = 1;
  static constexpr unsigned long long __had_empty_launch = 2;

  //! Loads every kernel into the current context, because a kernel's first launch can wait for all other streams.
  //! Sets `__flags` for the context, and returns the flags that it had.
  [[nodiscard]] _BARRIER_EXT_HOST_API unsigned long long __load(unsigned long long __flags = 0) const
  {
    const char* const __function = _Job::__function();
    unsigned long long __context = 0;
    ::cuda::barrier_ext::__require_success(
      __function, ::cuda::barrier_ext::__driver(__function).__context_id_(nullptr, &__context));

    const unsigned long long __key = __context + 1; // An unused slot holds 0.
    auto& __slot                   = __loaded_[__key % 16];
    const unsigned long long __old = __slot.load(::cuda::std::memory_order_acquire);
    unsigned long long __entry     = __old;
    if (__entry / 4 != __key)
    {
      __load_each(__shifting_);
      __load_each(__words_);
      __entry = 4 * __key + (__load_one(__bulk_).maxThreadsPerBlock >= int{__most_threads} ? __runs_hopper_code : 0);
    }
    if ((__entry | __flags) != __old)
    {
      __slot.store(__entry | __flags, ::cuda::std::memory_order_release);
    }
    return __entry % 4;
  }

  _BARRIER_EXT_HOST_API static ::cudaFuncAttributes __load_one(__kernel<_Job> __entry)
  {
    ::cudaFuncAttributes __attributes{};
    ::cuda::barrier_ext::__require_success(
      _Job::__function(), ::cudaFuncGetAttributes(&__attributes, reinterpret_cast<const void*>(__entry)));
    return __attributes;
  }

  template <::cuda::std::size_t _Count>
  _BARRIER_EXT_HOST_API static void __load_each(const __kernel<_Job> (&__entries)[_Count])
  {
    for (const __kernel<_Job> __entry : __entries)
    {
      if (__entry != nullptr)
      {
        __load_one(__entry);
      }
    }
  }
};

//! The kernel of a mover that writes words of `_Size` bytes, if the job's writer takes those.
template <class _Mover, class _Job, ::cuda::std::size_t _Size>
[[nodiscard]] _BARRIER_EXT_HOST_API static __kernel<_Job> __kernel_if_used() noexcept
{
  if constexpr (_Job::__writer::__unit <= _Size && _Size <= _Job::__writer::__widest)
  {
    return ::cuda::barrier_ext::__rows_kernel<_Mover, _Job>;
  }
  else
  {
    return nullptr;
  }
}

template <class _Job>
[[nodiscard]] _BARRIER_EXT_HOST_API static const __kernel_table<_Job>& __kernels_of_this_file() noexcept
{
  static const __kernel_table<_Job> __table{
    ::cuda::barrier_ext::__rows_kernel<__bulk_mover, _Job>,
    {::cuda::barrier_ext::__kernel_if_used<__small_shifting_mover, _Job, 16>(),
     ::cuda::barrier_ext::__kernel_if_used<__large_shifting_mover, _Job, 16>()},
    {::cuda::barrier_ext::__kernel_if_used<__word_mover_for<_Job, 1>, _Job, 1>(),
     ::cuda::barrier_ext::__kernel_if_used<__word_mover_for<_Job, 2>, _Job, 2>(),
     ::cuda::barrier_ext::__kernel_if_used<__word_mover_for<_Job, 4>, _Job, 4>(),
     ::cuda::barrier_ext::__kernel_if_used<__word_mover_for<_Job, 8>, _Job, 8>(),
     ::cuda::barrier_ext::__kernel_if_used<__word_mover_for<_Job, 16>, _Job, 16>()}};
  return __table;
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_KERNELS_H
