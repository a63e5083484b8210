//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Under -G, a lone 16-bit element is added by other means than `red`. Its neighbours stay as they were.

// UNSUPPORTED: nvrtc, force-tile, host-only
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -G, --ptxas-options=--suppress-stack-size-warning
// runs-on: device

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support/common.h"

template <class T>
__device__ void add_to_the_middle_two()
{
  T* const sums  = reinterpret_cast<T*>(test::global());
  T* const terms = reinterpret_cast<T*>(test::shared().bytes);
  for (int i = 0; i < 4; ++i)
  {
    sums[i]  = T(static_cast<float>(i));
    terms[i] = T(8.0f);
  }
  bx::reduce_async(bx::single_thread{}, bx::rows(sums + 1, 1, 2), bx::rows(terms, 1, 2), cuda::std::plus<>{});
  bx::wait_group<0>(bx::single_thread{});

  const float expected[] = {0, 9, 10, 3};
  for (int i = 0; i < 4; ++i)
  {
    assert(static_cast<float>(sums[i]) == expected[i]);
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_DEVICE, (add_to_the_middle_two<__half>(); add_to_the_middle_two<__nv_bfloat16>();))
  return 0;
}
