//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_SIMULATOR_INTRINSICS_H
#define _CUDA___BARRIER_EXT_SIMULATOR_INTRINSICS_H

// CUDA's intrinsics for syncs, fences, time, address spaces and clusters.

#include <cuda/__barrier_ext/simulator/host_headers.h>
#include <cuda/__barrier_ext/simulator/machine.h>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace cuda::barrier_ext::simulator
{
[[nodiscard]] inline unsigned __thread_rank() noexcept
{
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

[[nodiscard]] constexpr unsigned __volume(::dim3 __shape) noexcept
{
  return __shape.x * __shape.y * __shape.z;
}
} // namespace cuda::barrier_ext::simulator

namespace __simulator = ::cuda::barrier_ext::simulator;

inline constexpr int warpSize = 32;

// clang-format off
inline void __syncthreads() { __simulator::__sync_block(false); }
inline int __syncthreads_count(int __predicate) { return static_cast<int>(__simulator::__sync_block(__predicate != 0)); }
inline int __syncthreads_or(int __predicate) { return __simulator::__sync_block(__predicate != 0) != 0; }
inline int __syncthreads_and(int __predicate) { return __simulator::__sync_block(__predicate == 0) == 0; }
inline void __syncwarp(unsigned __mask = ~0u) { __simulator::__sync_lanes(__mask); }

inline void __threadfence_block() { __simulator::__fence_memory(true, true); }
inline void __threadfence_cluster() { __simulator::__fence_memory(true, true); }
inline void __threadfence() { __simulator::__fence_memory(true, true); }
inline void __threadfence_system() { __simulator::__fence_memory(true, true); }

inline void __nanosleep(unsigned __nanoseconds) { __simulator::__sleep_for(__nanoseconds); }
inline long long clock64() { return static_cast<long long>(__simulator::__read_clock()); }
[[noreturn]] inline void __trap() { __simulator::__report("cuda::barrier_ext::__trap: the kernel has trapped"); }

// A launch returns when its grid has ended, so the next one has nothing to wait for.
inline void cudaGridDependencySynchronize() {}
inline void cudaTriggerProgrammaticLaunchCompletion() {}

inline unsigned __isShared(const void* __ptr) { return __simulator::__memory_of(__ptr) == __simulator::__memory::__own_shared; }
inline unsigned __isGlobal(const void* __ptr) { return __simulator::__memory_of(__ptr) == __simulator::__memory::__global; }
inline unsigned __isLocal(const void* __ptr) { return __simulator::__memory_of(__ptr) == __simulator::__memory::__local; }
inline unsigned __isClusterShared(const void* __ptr) { return __isGlobal(__ptr) == 0 && __isLocal(__ptr) == 0; }

inline ::std::size_t __cvta_generic_to_shared(const void* __ptr) { return __simulator::__to_shared_address(__ptr); }
inline ::std::size_t __cvta_generic_to_global(const void* __ptr) { return reinterpret_cast<::std::size_t>(__ptr); }
// NOLINTNEXTLINE(performance-no-int-to-ptr)
inline void* __cvta_global_to_generic(::std::size_t __address) { return reinterpret_cast<void*>(__address); }
// clang-format on

inline void* __cvta_shared_to_generic(::std::size_t __address)
{
  return __simulator::__from_shared_address(static_cast<::std::uint32_t>(__address));
}

inline unsigned __cluster_query_shared_rank(const void* __ptr)
{
  return __simulator::__to_shared_address(__ptr) >> __simulator::__rank_shift;
}

inline void* __cluster_map_shared_rank(const void* __ptr, unsigned __rank)
{
  const ::std::uint32_t __offset = __simulator::__to_shared_address(__ptr) % (1u << __simulator::__rank_shift);
  return __simulator::__from_shared_address(__rank << __simulator::__rank_shift | __offset);
}

// sm_80's asynchronous copies are made at once, as ordinary accesses.
inline void __pipeline_memcpy_async(void* __dst, const void* __src, ::std::size_t __size, ::std::size_t __zeros = 0)
{
  ::std::memcpy(__dst, __src, __size - __zeros);
  ::std::memset(static_cast<char*>(__dst) + (__size - __zeros), 0, __zeros);
}

inline void __pipeline_commit() {}
inline void __pipeline_wait_prior(::std::size_t) {}
inline void __pipeline_arrive_on(::std::uint64_t*) {}

// Loads and stores with a cache operator.
#define _BARRIER_EXT_LOAD(_Name) \
  template <class _Tp>           \
  _Tp _Name(const _Tp* __ptr)    \
  {                              \
    return *__ptr;               \
  }
#define _BARRIER_EXT_STORE(_Name)                                   \
  template <class _Tp>                                              \
  void _Name(_Tp* __ptr, ::cuda::std::type_identity_t<_Tp> __value) \
  {                                                                 \
    *__ptr = __value;                                               \
  }

// clang-format off
_BARRIER_EXT_LOAD(__ldg) _BARRIER_EXT_LOAD(__ldca) _BARRIER_EXT_LOAD(__ldcg) _BARRIER_EXT_LOAD(__ldcs) _BARRIER_EXT_LOAD(__ldlu)
_BARRIER_EXT_STORE(__stwb) _BARRIER_EXT_STORE(__stcg) _BARRIER_EXT_STORE(__stcs) _BARRIER_EXT_STORE(__stwt)
// clang-format on

#undef _BARRIER_EXT_LOAD
#undef _BARRIER_EXT_STORE

#endif // _CUDA___BARRIER_EXT_SIMULATOR_INTRINSICS_H
