//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A pair that is not in the hardware's table fails to build on every target.

// UNSUPPORTED: verify-support

#include <cuda/functional>
#include <cuda/std/functional>

#include "../support/common.h"

template <class T, class Op>
TEST_FUNC void reduce(Op op)
{
  bx::cp_reduce_async_bulk_shared_to_global(static_cast<T*>(nullptr), static_cast<T*>(nullptr), 0, op);
}

int main(int, char**)
{
  // expected-error {{plus takes int32_t, uint32_t, uint64_t, float, double, __half or __nv_bfloat16}}
  reduce<short>(cuda::std::plus<>{});
  // expected-error {{plus does not take int64_t}}
  reduce<long long>(cuda::std::plus<>{});
  // expected-error {{minimum and maximum take 32- or 64-bit integers, __half or __nv_bfloat16}}
  reduce<float>(cuda::minimum<>{});
  // expected-error {{bit_and, bit_or and bit_xor take 32- or 64-bit integers}}
  reduce<double>(cuda::std::bit_or<>{});
  // expected-error {{op_inc and op_dec take uint32_t}}
  reduce<int>(cuda::ptx::op_inc_t{});
  // expected-error {{a reduction is cuda::std::plus}}
  reduce<int>(cuda::std::multiplies<>{});
  return 0;
}
