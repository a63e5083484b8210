//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_SIMULATOR_INSTRUCTIONS_H
#define _CUDA___BARRIER_EXT_SIMULATOR_INSTRUCTIONS_H

// What the library's folder ptx/ writes in inline PTX, under the same names. This file, cuda_ptx.h and the intrinsics
// are the seam: all code above them is the code that ships. Types that the library defines later are template
// parameters.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/ptx/tensor_place.h>
#include <cuda/__barrier_ext/simulator/atomic_intrinsics.h>
#include <cuda/__barrier_ext/simulator/cuda_ptx.h>
#include <cuda/__barrier_ext/simulator/intrinsics.h>
#include <cuda/__barrier_ext/simulator/machine.h>
#include <cuda/__barrier_ext/simulator/reducers.h>
#include <cuda/__barrier_ext/types/reduction.h>
#include <cuda/__barrier_ext/types/word.h>

#include <cstddef>
#include <cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

// ---- Address spaces.

//! A map on a thread's stack counts as a parameter, since `__grid_constant__` leaves no trace.
template <class _Space>
[[nodiscard]] bool __isspacep(_Space __where, const void* __ptr) noexcept
{
  return __where == _Space::__shared  ? ::__isShared(__ptr) != 0
       : __where == _Space::__cluster ? ::__isClusterShared(__ptr) != 0
       : __where == _Space::__global
         ? ::__isGlobal(__ptr) != 0
         : __where == _Space::__parameter && ::__isLocal(__ptr) != 0;
}

// clang-format off
template <class _Tp> [[nodiscard]] _Tp* __opaque(_Tp* __ptr) noexcept { return __ptr; }
template <class _Tp> [[nodiscard]] _Tp* __pinned(_Tp* __ptr) noexcept { return __ptr; }
[[nodiscard]] inline ::std::uint32_t __shared_address(const void* __ptr) noexcept { return simulator::__to_shared_address(__ptr); }
[[nodiscard]] inline ::std::uint64_t __global_address(const void* __ptr) noexcept { return ::__cvta_generic_to_global(__ptr); }
[[nodiscard]] inline ::std::ptrdiff_t __shared_room_from(const void* __ptr) noexcept { return simulator::__room_in_variable(__ptr); }
[[nodiscard]] inline bool __elect_sync(::std::uint32_t __lanes) noexcept { return ::cuda::ptx::elect_sync(__lanes); }
// clang-format on

template <class _Tp>
[[nodiscard]] _Tp* __mapa(_Tp* __own, ::std::uint32_t __rank) noexcept
{
  return static_cast<_Tp*>(::__cluster_map_shared_rank(__own, __rank));
}

inline void __sync_warpgroup(::std::uint32_t) noexcept
{
  simulator::__sync_warps((threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z)) / 128 * 4, 4);
}

// ---- `cp.async`, which copies at once here.

inline void __cp_async_or_zero(void* __dst, const void* __src, ::std::uint32_t __is_zero) noexcept
{
  ::cuda::barrier_ext::__store_word(__dst, __is_zero != 0 ? __word<16>{} : ::cuda::barrier_ext::__load_word<16>(__src));
}

inline void __cp_async_hold_phase(::std::uint64_t*) noexcept {}

// ---- Hints, which change no result.

// clang-format off
template <class _Policy> void __bulk_prefetch(const void*, ::std::uint32_t, _Policy) noexcept {}
template <class _Place, class _Policy> void __tensor_prefetch(const _Place&, _Policy) noexcept {}
inline void __prefetch_tensormap(const void*) noexcept {}
// clang-format on

// ---- Bulk copies.

using __own_shared_space = ::cuda::ptx::space_shared_t;

template <class _Space>
void __bulk_load_with_hint(
  _Space, void* __dst, const void* __src, ::std::uint32_t __size, ::std::uint64_t* __bar, ::std::uint64_t) noexcept
{
  simulator::__start_copy(__dst, __src, __size, __bar);
}

template <class _Policy>
void __bulk_multicast(
  void* __dst,
  const void* __src,
  ::std::uint32_t __size,
  ::std::uint64_t* __bar,
  ::std::uint16_t __mask,
  _Policy) noexcept
{
  ::cuda::ptx::cp_async_bulk(::cuda::ptx::space_cluster, ::cuda::ptx::space_global, __dst, __src, __size, __bar, __mask);
}

inline void __bulk_store_with_hint(void* __dst, const void* __src, ::std::uint32_t __size, ::std::uint64_t) noexcept
{
  simulator::__start_copy(__dst, __src, __size, nullptr);
}

template <class _Op, class _Tp, class _Policy>
void __bulk_reduce(__reduction<_Op, _Tp>, void* __dst, const void* __src, ::std::uint32_t __size, _Policy) noexcept
{
  simulator::__start_copy(__dst, __src, __size, nullptr, simulator::__reduce_bytes<_Op, _Tp>);
}

//! `red` flushes the subnormals of `float`, and of no other type.
template <class _Tp>
[[nodiscard]] _Tp __flushed_by_red(_Tp __value) noexcept
{
  if constexpr (::cuda::std::is_same_v<_Tp, float>)
  {
    return __value > -0x1p-126f && __value < 0x1p-126f ? 0 * __value : __value;
  }
  return __value;
}

template <class _Op, class _Tp, ::std::size_t _Size>
void __red(__reduction<_Op, _Tp>, void* __dst, __word<_Size> __value) noexcept
{
  _Tp* __element = static_cast<_Tp*>(__dst);
  for (const _Tp __operand : ::cuda::std::bit_cast<__elements<_Tp, _Size>>(__value).__at_)
  {
    simulator::__update_atomically(__element++, [=](_Tp __old) {
      return ::cuda::barrier_ext::__flushed_by_red(__reduction<_Op, _Tp>::__apply(
        ::cuda::barrier_ext::__flushed_by_red(__old), ::cuda::barrier_ext::__flushed_by_red(__operand)));
    });
  }
}

// ---- Tensor copies.

template <__tensor_mode _Mode, ::std::size_t _Rank>
[[nodiscard]] simulator::__tensor_request __request_for(const __tensor_place<_Mode, _Rank>& __place) noexcept
{
  return {__place.__map_, __place.__at_, _Rank, _Mode == __tensor_mode::__im2col ? __place.__offsets_ : nullptr};
}

template <class _Space, class _Place, class _Policy>
void __tensor_load(_Space, void* __dst, const _Place& __place, ::std::uint64_t* __bar, _Policy) noexcept
{
  simulator::__start_tile_load(__dst, ::cuda::barrier_ext::__request_for(__place), __bar);
}

template <class _Place, class _Policy>
void __tensor_multicast(
  void* __dst, const _Place& __place, ::std::uint64_t* __bar, ::std::uint16_t __mask, _Policy) noexcept
{
  simulator::__for_each_receiver(__dst, __bar, __mask, [&](void* __its_dst, void* __its_bar) {
    simulator::__start_tile_load(__its_dst, ::cuda::barrier_ext::__request_for(__place), __its_bar);
  });
}

template <class _Place, class _Policy>
void __tensor_store(const _Place& __place, const void* __src, _Policy) noexcept
{
  simulator::__start_tile_store(::cuda::barrier_ext::__request_for(__place), __src);
}

template <class _Op, class _Place, class _Policy>
void __tensor_reduce(_Op, const _Place& __place, const void* __src, _Policy) noexcept
{
  simulator::__start_tile_store(::cuda::barrier_ext::__request_for(__place), __src, simulator::__reducer_for_map<_Op>);
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_SIMULATOR_INSTRUCTIONS_H
