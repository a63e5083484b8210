//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Correct idioms that resemble mistakes or hangs get no report.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "kernels.h"

//! Each writer fences, and one thread raises the flag after a sync.
__global__ void fence_sync_flag(slip, int* out, const int* in)
{
  int* const flag = out + trips * threads;
  if (blockIdx.x == 1)
  {
    out[threads + threadIdx.x] = in[threadIdx.x];
    bx::fence_proxy_async_global();
    __threadfence();
    __syncthreads();
    if (threadIdx.x == 0)
    {
      atomicAdd(flag, 1);
    }
    return;
  }
  alignas(16) __shared__ int tile[threads];
  __shared__ bx::barrier_storage storage;
  test::barrier& bar = bx::barrier_init(cg::this_thread_block(), storage, 1);
  if (threadIdx.x == 0)
  {
    for (const long long start = clock64(); atomicAdd(flag, 0) == 0;)
    {
      assert(clock64() - start < 20'000'000'000);
    }
    __threadfence();
    load(tile, out + threads, bar);
  }
  bx::barrier_wait_parity(bar, false);
  out[threadIdx.x] = tile[threadIdx.x];
}

//! The first bytes are expected and not yet asked for, so the phase is still open for the second.
__global__ void expect_after_arrival(slip, int* out, const int* in)
{
  alignas(16) __shared__ int tile[threads];
  __shared__ bx::barrier_storage storage;
  test::barrier& bar = bx::barrier_init(cg::this_thread_block(), storage, 1);
  if (threadIdx.x == 0)
  {
    static_cast<void>(bx::barrier_arrive_tx(bar, 16));
    bx::barrier_expect_tx(bar, tile_bytes - 16);
    static_cast<void>(bx::cp_async_bulk_global_to_shared(tile, in, tile_bytes, bar));
  }
  bx::barrier_wait_parity(bar, false);
  out[threadIdx.x] = tile[threadIdx.x];
}

//! Its atomics change nothing, and yet it does not wait.
__global__ void maximum(int* most, const int* values, int count)
{
  for (int i = 0; i < count; ++i)
  {
    atomicMax(most, values[i]);
  }
}

void run_all()
{
  run(fence_sync_flag, slip::none, 2);
  run(expect_after_arrival, slip::none);

  std::vector<int> values(20000);
  values.back() = 5;
  const test::device_array<int> in(values);
  const test::device_array<int> most(1);
  test::launch({1, 1}, maximum, most.data(), in.data(), 20000);
  test::finish();
  assert(most.download()[0] == 5);
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run_all(); }))
  return 0;
}
