//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TENSOR_MAP_FENCE_H
#define _CUDA___BARRIER_EXT_TENSOR_MAP_FENCE_H

// The hardware caches descriptors by address. A map in global memory needs a fence in each block after every change.

#include <cuda/__barrier_ext/barrier/elect_one.h>
#include <cuda/__barrier_ext/ptx/unsupported.h>
#include <cuda/__barrier_ext/support/check.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/group.h>
#include <cuda/__barrier_ext/tensor/descriptor.h>
#include <cuda/barrier>
#include <cuda/ptx>
#include <cuda/std/type_traits>

_BARRIER_EXT_BEGIN_NAMESPACE

//! An argument that is any of our maps, or a pointer to a `CUtensorMap`.
struct __any_map
{
  const ::CUtensorMap* __handle_;

  _BARRIER_EXT_API __any_map(const ::CUtensorMap* __map) noexcept
      : __handle_(__map)
  {}

  template <class _Map, class = typename _Map::__map_type>
  _BARRIER_EXT_API __any_map(const _Map& __map) noexcept
      : __handle_(__map.native_handle())
  {}
};

//! @brief Makes this thread's later tensor copies use what `__map` holds now. A sync passes that on to its block.
//! @param __scope Holds the writer: `thread_scope_system` if the host wrote the map, `thread_scope_device` if a kernel did.
_BARRIER_EXT_API inline void
fence_tensor_map_acquire(__any_map __map, ::cuda::thread_scope __scope = ::cuda::thread_scope_system) noexcept
{
  ::cuda::barrier_ext::__check_map_address({"fence_tensor_map_acquire"}, __map.__handle_);
  [[maybe_unused]] constexpr ::cuda::ptx::sem_acquire_t __order{};
  [[maybe_unused]] constexpr ::cuda::ptx::n32_t<sizeof(__descriptor)> __size{};
  if (__scope == ::cuda::thread_scope_system)
  {
    _BARRIER_EXT_WITH_TENSORS(
      (::cuda::ptx::fence_proxy_tensormap_generic(__order, ::cuda::ptx::scope_sys_t{}, __map.__handle_, __size);))
  }
  else
  {
    _BARRIER_EXT_WITH_TENSORS(
      (::cuda::ptx::fence_proxy_tensormap_generic(__order, ::cuda::ptx::scope_gpu_t{}, __map.__handle_, __size);))
  }
}

//! @brief Publishes the maps that this thread has written by ordinary stores, to the acquires that happen after it.
_BARRIER_EXT_API inline void
fence_tensor_map_release(::cuda::thread_scope __scope = ::cuda::thread_scope_system) noexcept
{
  [[maybe_unused]] constexpr ::cuda::ptx::sem_release_t __order{};
  if (__scope == ::cuda::thread_scope_system)
  {
    _BARRIER_EXT_WITH_TENSORS((::cuda::ptx::fence_proxy_tensormap_generic(__order, ::cuda::ptx::scope_sys_t{});))
  }
  else
  {
    _BARRIER_EXT_WITH_TENSORS((::cuda::ptx::fence_proxy_tensormap_generic(__order, ::cuda::ptx::scope_gpu_t{});))
  }
}

template <class _Map>
[[nodiscard]] _BARRIER_EXT_API const typename _Map::__map_type& __unwrap(const _Map& __map) noexcept
{
  if constexpr (::cuda::std::is_base_of_v<typename _Map::__map_type, _Map>)
  {
    return __map; // NOLINT(bugprone-return-const-ref-from-parameter): no caller passes a temporary
  }
  else
  {
    return *__map;
  }
}

//! @brief A reference to a map that this block has fenced. Any call takes it in place of the map, and fences no more.
//! `acquire_tensor_map` makes one.
template <class _Map>
class acquired_map
{
  const _Map* __map_;

  _BARRIER_EXT_API explicit acquired_map(const _Map* __map) noexcept
      : __map_(__map)
  {}

public:
  using coordinates = typename _Map::coordinates;
  using __map_type  = _Map;

  [[nodiscard]] _BARRIER_EXT_API static acquired_map __after_fence(const _Map& __map) noexcept
  {
    return acquired_map(&__map);
  }

  [[nodiscard]] _BARRIER_EXT_API const _Map& operator*() const noexcept
  {
    return *__map_;
  }

  [[nodiscard]] _BARRIER_EXT_API const _Map* operator->() const noexcept
  {
    return __map_;
  }

  [[nodiscard]] _BARRIER_EXT_API const ::CUtensorMap* native_handle() const noexcept
  {
    return __map_->native_handle();
  }
};

//! @brief One member calls `fence_tensor_map_acquire`, and the group syncs.
//! @pre The map was written, and released if a kernel wrote it, before every member's call.
//! @return What to pass to tile calls, in this block and until the map changes.
template <class _Group, class _Map>
[[nodiscard]] _BARRIER_EXT_API acquired_map<typename _Map::__map_type> acquire_tensor_map(
  const _Group& __group, const _Map& __map, ::cuda::thread_scope __scope = ::cuda::thread_scope_system) noexcept
{
  const __assertion __check{"acquire_tensor_map"};
  ::cuda::barrier_ext::__check_map_address(__check, __map.native_handle());
  if (::cuda::barrier_ext::__elect(::cuda::barrier_ext::__member_of(__check, __group)))
  {
    ::cuda::barrier_ext::fence_tensor_map_acquire(__map, __scope);
  }
  ::cuda::barrier_ext::__sync(__group);
  return acquired_map<typename _Map::__map_type>::__after_fence(::cuda::barrier_ext::__unwrap(__map));
}

//! What the issuing member of a level 2 call does first, so that it never uses a stale map.
template <class _Map>
_BARRIER_EXT_API void __make_current([[maybe_unused]] const _Map& __map) noexcept
{
  if constexpr (::cuda::std::is_base_of_v<typename _Map::__map_type, _Map>)
  {
    _BARRIER_EXT_WITH_TENSORS((if (::cuda::barrier_ext::__may_be_stale(__map.native_handle())) {
      ::cuda::barrier_ext::fence_tensor_map_acquire(__map);
    }))
  }
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_TENSOR_MAP_FENCE_H
