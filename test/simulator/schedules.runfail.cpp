//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Mistakes that do no harm under the schedule that a run happens to take. They must be reported all the same.

// REQUIRES: simulator
// runs-on: device

#include "kernels.h"

namespace ptx = cuda::ptx;

__global__ void on_barrier(int which, int* data)
{
  alignas(16) __shared__ int tile[2 * threads];
  __shared__ bx::barrier_storage storage;
  test::barrier& bar = bx::barrier_init(cg::this_thread_block(), storage, which == 0 ? threads : 1);
  const bool first   = threadIdx.x == 0;
  switch (which)
  {
    case 0: // expected-error {{this call expects bytes with no arrival after it}}
      static_cast<void>(bar.arrive());
      if (first)
      {
        bx::barrier_expect_tx(bar, bx::cp_async_bulk_global_to_shared(tile, data, tile_bytes, bar));
      }
      bx::barrier_wait_parity(bar, false);
      data[threads + threadIdx.x] = tile[threadIdx.x];
      return;
    case 1: // expected-error {{the barrier's phase ends while this copy is in flight}}
      if (first)
      {
        static_cast<void>(bx::cp_async_bulk_global_to_shared(tile, data, tile_bytes, bar));
        static_cast<void>(bx::cp_async_bulk_global_to_shared(tile + threads, data, tile_bytes, bar));
        bx::barrier_wait(bar, bx::barrier_arrive_tx(bar, tile_bytes));
        bx::barrier_wait(bar, bx::barrier_arrive_tx(bar, tile_bytes));
      }
      return;
    default: // expected-error {{passed on an earlier one; check its parity}}
      for (int phase = 0; phase < 2 && first; ++phase)
      {
        load(tile + phase * threads, data, bar);
        bx::barrier_wait_parity(bar, phase == 1);
      }
      for (int nap = 0; nap < 9; ++nap)
      {
        __nanosleep(100);
      }
      bx::barrier_wait_parity(bar, true); // The others have not seen the first phase end.
      data[threads + threadIdx.x] = tile[threads];
  }
}

__global__ void on_store(int which, int* data)
{
  alignas(16) __shared__ int tile[threads];
  tile[threadIdx.x] = 1;
  const auto warp   = cg::tiled_partition<32>(cg::this_thread_block());
  switch (which)
  {
    case 3: // expected-error {{bytes that the reduction of thread 0 of block 3}}
      hand_to_copy(slip::none);
      if (threadIdx.x == 0)
      {
        bx::cp_reduce_async_bulk_shared_to_global(data, tile, 16, cuda::std::plus<>{});
        bx::cp_async_bulk_commit_group();
        blockIdx.x == 3 ? bx::cp_async_bulk_wait_group_read<0>() : bx::cp_async_bulk_wait_group<0>();
        __threadfence();
        data[threads + 1] = atomicAdd(data + threads, 1) + 1u == gridDim.x ? data[0] : 0;
      }
      return;
    case 4: // expected-error {{scatter_async: this store overwrites bytes that the store of thread}}
      bx::scatter_async(
        warp, bx::rows(data, 1, 32), bx::rows(tile + threadIdx.x / 32 * 32, 1, 32), cuda::std::array<int, 1>{0});
      return bx::wait_group<0>(warp);
    case 5: // expected-error {{with no fence_proxy_async_global after the write}}
      *static_cast<volatile int*>(data) = 0;
      bx::reduce_async(
        cg::this_thread_block(), bx::rows(data, 1, threads), bx::rows(tile, 1, threads), cuda::std::plus<>{});
      return bx::wait_group<0>(cg::this_thread_block());
    case 6: // expected-error {{with no sync after the write}}
      if (threadIdx.x >= 32)
      {
        return;
      }
      __syncthreads();
      break;
    default: // expected-error {{bytes that thread}}
      ptx::fence_mbarrier_init(ptx::sem_release, ptx::scope_cluster);
      ptx::barrier_cluster_arrive(ptx::sem_relaxed);
      ptx::barrier_cluster_wait();
  }
  if (threadIdx.x == 0)
  {
    bx::fence_proxy_async();
    store_and_wait(data, tile);
  }
}

__global__ void between_blocks(int which, int* data)
{
  alignas(16) __shared__ int tile[4];
  const cuda::atomic_ref<int, cuda::thread_scope_device> stored(data[threads]);
  switch (which)
  {
    case 8: // expected-error {{this read uses bytes that the store of thread 0 of block 0}}
      for (int i = 0; i < 4 && blockIdx.x == 0; ++i)
      {
        bx::cp_async_bulk_shared_to_global(data + 4 * i, tile, 16);
        bx::cp_async_bulk_commit_group();
        bx::cp_async_bulk_wait_group<1>();
        stored.store(i + 1, cuda::std::memory_order_release);
      }
      bx::cp_async_bulk_wait_group<0>();
      while (stored.load(cuda::std::memory_order_acquire) == 0)
      {
      }
      data[threads + 1 + blockIdx.x] = data[0];
      return;
    default: // expected-error {{which may not have started: the cluster must sync first}}
      *cg::this_cluster().map_shared_rank(tile, static_cast<int>(blockIdx.x ^ 1)) = 1;
      cg::this_cluster().sync();
  }
}

void run_case(int which)
{
  const test::device_array<int> data(2 * threads);
  if (which >= 8)
  {
    return bx::simulator::launch(2, 1, 0, which == 8 ? 1 : 2, between_blocks, which, data.data());
  }
  bx::simulator::launch(which == 3 ? 400 : 1, threads, which < 3 ? on_barrier : on_store, which, data.data());
}

int main(int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run_case(test::which_case(argc));))
  return 0;
}
