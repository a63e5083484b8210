//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_SIMULATOR_REDUCERS_H
#define _CUDA___BARRIER_EXT_SIMULATOR_REDUCERS_H

// The arithmetic of bulk reductions, which is the library's own fallback.

#include <cuda/__barrier_ext/simulator/host_headers.h>
#include <cuda/__barrier_ext/simulator/machine.h>
#include <cuda/__barrier_ext/types/reduction.h>

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include <cuda.h>

namespace cuda::barrier_ext::simulator
{
template <class _Op, class _Tp>
void __reduce_bytes(void* __dst, const void* __src, ::std::size_t __size) noexcept
{
  for (::std::size_t __i = 0; __i < __size / sizeof(_Tp); ++__i)
  {
    _Tp& __element = static_cast<_Tp*>(__dst)[__i];
    __element      = __reduction<_Op, _Tp>::__apply(__element, static_cast<const _Tp*>(__src)[__i]);
  }
}

//! Null for a pair that a tensor map does not take.
template <class _Op>
[[nodiscard]] __reducer __reducer_for_map(int __data_type) noexcept
{
  constexpr bool __adds     = ::std::is_same_v<_Op, ::cuda::ptx::op_add_t>;
  constexpr bool __compares = __is_one_of<_Op, ::cuda::ptx::op_min_t, ::cuda::ptx::op_max_t>;
  constexpr bool __counts   = __is_one_of<_Op, ::cuda::ptx::op_inc_t, ::cuda::ptx::op_dec_t>;
  switch (__data_type)
  {
    case ::CU_TENSOR_MAP_DATA_TYPE_UINT32:
      return __reduce_bytes<_Op, ::std::uint32_t>;
    case ::CU_TENSOR_MAP_DATA_TYPE_INT32:
      return __counts ? nullptr : __reduce_bytes<_Op, ::std::int32_t>;
    case ::CU_TENSOR_MAP_DATA_TYPE_UINT64:
      return __counts ? nullptr : __reduce_bytes<_Op, ::std::uint64_t>;
    case ::CU_TENSOR_MAP_DATA_TYPE_INT64:
      return __compares ? __reduce_bytes<_Op, ::std::int64_t> : nullptr;
    case ::CU_TENSOR_MAP_DATA_TYPE_FLOAT32:
      return __adds ? __reduce_bytes<::cuda::ptx::op_add_t, float> : nullptr;
    case ::CU_TENSOR_MAP_DATA_TYPE_FLOAT16:
      return __adds || __compares ? __reduce_bytes<_Op, ::__half> : nullptr;
    case ::CU_TENSOR_MAP_DATA_TYPE_BFLOAT16:
      return __adds || __compares ? __reduce_bytes<_Op, ::__nv_bfloat16> : nullptr;
    default:
      return nullptr;
  }
}
} // namespace cuda::barrier_ext::simulator

#endif // _CUDA___BARRIER_EXT_SIMULATOR_REDUCERS_H
