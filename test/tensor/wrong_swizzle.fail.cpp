//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The driver's enumerators are no swizzles. This error has a test to itself, as nvcc reports no later ones beside it.

// UNSUPPORTED: nvrtc, verify-support

#include "../support/common.h"

// expected-error {{a swizzle must be a barrier_ext::swizzle or a cuda::tma_swizzle}}
constexpr bx::swizzle converted = bx::to_swizzle<CU_TENSOR_MAP_SWIZZLE_128B>();

int main(int, char**)
{
  return 0;
}
