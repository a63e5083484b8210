//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A kernel that lacks a sync between its write and its read.

#include <cuda/barrier_ext_simulator>

__global__ void reverse(float* out)
{
  __shared__ __half tile[64];
  tile[threadIdx.x] = __float2half(1);
  out[threadIdx.x]  = __half2float(tile[63 - threadIdx.x]);
}

int main()
{
  float out[64];
  cuda::barrier_ext::simulator::launch(1, 64, reverse, out);
}
