//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_COPY_KERNELS_H
#define _CUDA___BARRIER_EXT_ALGORITHM_COPY_KERNELS_H

// The kernels of all copies and scatters. With `options::overlap_launch` a kernel may start before the one ahead of it in the
// stream has ended, so each waits for that before it touches global memory.

#include <cuda/__barrier_ext/algorithm/copy/bulk_agent.h>
#include <cuda/__barrier_ext/algorithm/copy/config.h>
#include <cuda/__barrier_ext/algorithm/copy/shifting_agent.h>
#include <cuda/__barrier_ext/algorithm/copy/thread_agent.h>
#include <cuda/__barrier_ext/algorithm/copy/tuning.h>
#include <cuda/__barrier_ext/algorithm/copy/warp_agent.h>
#include <cuda/__barrier_ext/config/kernel_namespace.h>
#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/config/version.h>
#include <cuda/__barrier_ext/ptx/scatter_scope.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! Runs an agent on this block's items of a copy. Mostly it has one turn, as short-lived blocks measure faster than a
//! persistent grid.
template <class _Agent, class _Copy>
_BARRIER_EXT_DEVICE_API void __run_agent(const _Agent& __agent, const _Copy& __copy) noexcept
{
  const ::cuda::std::uint64_t __per_block =
    ::cuda::std::uint64_t{blockDim.x / _Agent::__lanes} * _Agent::__items_at_once;
  const ::cuda::std::uint64_t __end = __copy.__item_count();
  _BARRIER_EXT_NO_UNROLL
  for (::cuda::std::uint64_t __index = __copy.__block_ * __per_block + threadIdx.x / _Agent::__lanes; __index < __end;
       __index += __copy.__config().__blocks_ * __per_block)
  {
    __agent(__copy, __index, __end);
  }
}

//! Runs one kind of plain agent. `_Size` is its size of word, or 0 to take that from the copy's configuration.
template <__agent _Kind, ::cuda::std::uint32_t _Size = 0>
struct __plain_agent
{
  //! Whether the selector can choose it for a call.
  template <class _StoreOp>
  static constexpr bool __serves = (_Size == 0 || (_StoreOp::__narrowest <= _Size && _Size <= _StoreOp::__widest))
                                   && (_Kind != __agent::__thread_batch || (!_StoreOp::__reduces && _Size < 16))
                                   && (_Kind < __agent::__short_shifting || _StoreOp::__widest == 16);

  template <class _Copy>
  _BARRIER_EXT_DEVICE_API static void __run([[maybe_unused]] const _Copy& __copy) noexcept
  {
    using _Maps    = typename _Copy::__maps;
    using _StoreOp = typename _Copy::__store_op;
    if constexpr (!__serves<_StoreOp>)
    {
      return;
    }
    else if constexpr (_Kind >= __agent::__short_shifting)
    {
      ::cuda::barrier_ext::__run_agent(__shifting_agent<__tuning::__shifting_lanes(_Kind), _StoreOp>{}, __copy);
    }
    else if constexpr (_Size == 0)
    {
      const ::cuda::std::uint32_t __size = __copy.__config().__word_size_;
      __size == 16  ? __plain_agent<_Kind, 16>::__run(__copy)
      : __size == 4 ? __plain_agent<_Kind, 4>::__run(__copy)
      : __size == 8 ? __plain_agent<_Kind, 8>::__run(__copy)
      : __size == 2 ? __plain_agent<_Kind, 2>::__run(__copy)
                    : __plain_agent<_Kind, 1>::__run(__copy);
    }
    else if constexpr (_Kind == __agent::__warp)
    {
      constexpr bool __is_indexed = _Maps::__dst_map::__is_indexed || _Maps::__src_map::__is_indexed;
      ::cuda::barrier_ext::__run_agent(
        __warp_agent<_Size,
                     __tuning::__words_in_flight(_Size, _StoreOp::__reduces, __is_indexed, _Maps::__has_count)>{},
        __copy);
    }
    else
    {
      ::cuda::barrier_ext::__run_agent(
        __thread_agent<_Size, _Kind == __agent::__thread_per_word ? 1 : __tuning::__batch_words>{}, __copy);
    }
  }
};

//! In a list, the tensors of each shape have an agent of their own.
struct __any_plain_agent
{
  template <class _StoreOp>
  static constexpr bool __serves = true;

  template <class _Copy>
  _BARRIER_EXT_DEVICE_API static void __run(const _Copy& __copy) noexcept
  {
    switch (__copy.__config().__agent_)
    {
      case __agent::__warp:
        return __plain_agent<__agent::__warp>::__run(__copy);
      case __agent::__short_shifting:
        return __plain_agent<__agent::__short_shifting>::__run(__copy);
      case __agent::__long_shifting:
        return __plain_agent<__agent::__long_shifting>::__run(__copy);
      default:
        return __plain_agent<__agent::__thread_batch>::__run(__copy);
    }
  }
};

struct __running_bulk_agent
{
  __bulk_agent __agent_;

  template <class _Copy>
  _BARRIER_EXT_DEVICE_API void __run(const _Copy& __copy) const noexcept
  {
    ::cuda::barrier_ext::__run_agent(__agent_, __copy);
  }
};

//! Reads the count, and runs this block's share of each copy. A limited grid has fewer blocks than the copies have.
template <class _Runner, class _Params>
_BARRIER_EXT_DEVICE_API void __run_copies(const _Runner& __runner, const _Params& __params) noexcept
{
  [[maybe_unused]] const __scatter_scope __repeats(__scatter_scope::__whole_grid);
  NV_IF_TARGET(NV_PROVIDES_SM_90, (::cudaGridDependencySynchronize();))
  const ::cuda::std::ptrdiff_t __count =
    __params.__maps_.__count() * (__params.__launch_.__columns_per_item_ == 1 ? __params.__maps_.__columns() : 1);
  ::cuda::std::uint32_t __block = blockIdx.x;
  _BARRIER_EXT_NO_UNROLL
  do
  {
    __runner.__run(__params.__copy_of(__block, __count));
    __block += gridDim.x;
  } while (!_Params::__is_single && __block < __params.__end_block_);
}

//! Limits a kernel's registers, unless it is 0. With a count on the device, the whole grid must be resident at once.
template <class _Agent, class _Params>
inline constexpr ::cuda::std::uint32_t __least_resident_threads =
  _Params::__maps::__has_count || !_Params::__is_single ? __tuning::__resident_threads
  : ::cuda::std::is_same_v<_Agent, __plain_agent<__agent::__warp, 16>>
      && !_Params::__maps::__call::__store_op::__reduces
    ? __tuning::__resident_threads_of_wide_words(_Params::__maps::__dst_map::__is_indexed)
    : 0;

template <class _Agent, class _Params>
static __global__ void __launch_bounds__(__most_threads, __least_resident_threads<_Agent, _Params> / __most_threads)
  __plain_copy_kernel(const __grid_constant__ _Params __params)
{
  ::cuda::barrier_ext::__run_copies(_Agent{}, __params);
}

//! If it was compiled for an older target it is never given work, and says so by taking fewer threads. Its `ptxVersion`
//! would not tell: after a device link, that is the version of the whole image.
template <class _Params>
static __global__ void __launch_bounds__(CUDA_BARRIER_EXT_HAS_BULK_COPIES ? __most_threads : __most_threads / 2)
  __bulk_copy_kernel([[maybe_unused]] const __grid_constant__ _Params __params)
{
  NV_IF_TARGET(NV_PROVIDES_SM_90,
               (::cuda::barrier_ext::__run_copies(__running_bulk_agent{__bulk_agent(__params.__launch_)}, __params);))
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_COPY_KERNELS_H
