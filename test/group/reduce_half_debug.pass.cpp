//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Under -G, a lone 16-bit element is added by other means than `red`. No sum is lost, and its neighbours stay as they
// were.

// UNSUPPORTED: nvrtc, force-tile, host-only
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -G, --ptxas-options=--suppress-stack-size-warning
// runs-on: device

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support/common.h"

constexpr int threads = 64;

template <class T>
__device__ void add_from_every_thread()
{
  T* const sums  = reinterpret_cast<T*>(test::global());
  T* const terms = reinterpret_cast<T*>(test::shared().bytes);
  if (threadIdx.x < 6)
  {
    sums[threadIdx.x]  = T(static_cast<float>(threadIdx.x + 1));
    terms[threadIdx.x] = T(2.0f);
  }
  __syncthreads();

  // Even threads add to elements 1 and 2, and odd ones to 3 and 4. So both halves of the middle word are contended.
  T* const pair = sums + 1 + threadIdx.x % 2 * 2;
  bx::reduce_async(bx::single_thread{}, bx::rows(pair, 1, 2), bx::rows(terms, 1, 2), cuda::std::plus<>{});
  bx::wait_group<0>(bx::single_thread{});
  __syncthreads();

  for (int i = 0; i < 6; ++i)
  {
    assert(static_cast<float>(sums[i]) == static_cast<float>(i + 1 + (i == 0 || i == 5 ? 0 : threads)));
  }
  __syncthreads();
}

int main(int, char**)
{
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (cuda_thread_count = threads;),
                    (add_from_every_thread<__half>(); add_from_every_thread<__nv_bfloat16>();))
  return 0;
}
