//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_SIMULATOR_GROUP_ALGORITHMS_H
#define _CUDA___BARRIER_EXT_SIMULATOR_GROUP_ALGORITHMS_H

// The collectives of cooperative groups, and `memcpy_async`. A copy here is done when the call returns.

#include <cuda/__barrier_ext/simulator/groups.h>
#include <cuda/__barrier_ext/simulator/host_headers.h>

#include <cstddef>
#include <cstring>

namespace cuda::barrier_ext::simulator
{
//! Each member copies a share of its own, as on a GPU, so the group must still sync or wait before it reads.
template <class _Group>
void __copy_by_group(const _Group& __group, void* __dst, const void* __src, ::std::size_t __size) noexcept
{
  const ::std::size_t __start = __size * __group.thread_rank() / __group.size();
  const ::std::size_t __end   = __size * (__group.thread_rank() + 1) / __group.size();
  ::std::memcpy(static_cast<char*>(__dst) + __start, static_cast<const char*>(__src) + __start, __end - __start);
}
} // namespace cuda::barrier_ext::simulator

namespace cuda
{
//! Under a plain C++ compiler, CCCL has only the overloads that take a `pipeline`.
template <class _Group, class _Size, thread_scope _Scope, class _Completion>
async_contract_fulfillment
memcpy_async(const _Group& __group, void* __dst, const void* __src, _Size __size, barrier<_Scope, _Completion>&)
{
  ::cuda::barrier_ext::simulator::__copy_by_group(__group, __dst, __src, __size);
  return async_contract_fulfillment::none;
}

template <class _Size, thread_scope _Scope, class _Completion>
async_contract_fulfillment memcpy_async(void* __dst, const void* __src, _Size __size, barrier<_Scope, _Completion>&)
{
  ::std::memcpy(__dst, __src, __size);
  return async_contract_fulfillment::none;
}
} // namespace cuda

namespace cooperative_groups
{
inline namespace __v1
{
template <class _Group, class _Tp, class _Size>
void memcpy_async(const _Group& __group, _Tp* __dst, const _Tp* __src, _Size __size) noexcept
{
  ::cuda::barrier_ext::simulator::__copy_by_group(__group, __dst, __src, __size);
}

template <class _Group>
void wait(const _Group& __group) noexcept
{
  __group.sync();
}

template <unsigned _Pending, class _Group>
void wait_prior(const _Group& __group) noexcept
{
  __group.sync();
}

template <class _Group, class _Function, class... _Arguments>
void invoke_one(const _Group& __group, _Function&& __function, _Arguments&&... __arguments)
{
  if (__group.thread_rank() == 0)
  {
    __function(static_cast<_Arguments&&>(__arguments)...);
  }
}

template <class _Tp, class _Op = plus<_Tp>>
_Tp inclusive_scan(const __lane_group& __group, _Tp __value, _Op __op = {})
{
  for (unsigned __distance = 1; __distance < __group.size(); __distance *= 2)
  {
    const _Tp __before = __group.shfl_up(__value, __distance);
    __value            = __group.thread_rank() >= __distance ? __op(__before, __value) : __value;
  }
  return __value;
}

template <class _Tp, class _Op = plus<_Tp>>
_Tp exclusive_scan(const __lane_group& __group, _Tp __value, _Op __op = {})
{
  const _Tp __before = __group.shfl_up(::cooperative_groups::inclusive_scan(__group, __value, __op), 1);
  return __group.thread_rank() == 0 ? _Tp{} : __before;
}
} // namespace __v1
} // namespace cooperative_groups

#endif // _CUDA___BARRIER_EXT_SIMULATOR_GROUP_ALGORITHMS_H
