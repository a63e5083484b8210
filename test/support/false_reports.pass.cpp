//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Correct kernels, written without the library, on which compute-sanitizer reports a fault. Each has a name that the
// troubleshooting page explains. `every_lane_arrives` and `barriers_for_two_loads<2>` are controls, which are clean.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include <cuda/atomic>
#include <cuda/ptx>

#include <cooperative_groups.h>
#if defined(__CUDACC__)
#  include <cuda_awbarrier_primitives.h>
#endif
#include <cuda_pipeline_primitives.h>

#include "runtime.h"

namespace cg  = cooperative_groups;
namespace ptx = cuda::ptx;

using word = cuda::std::uint64_t;

__device__ void wait(word* bar)
{
  while (!ptx::mbarrier_try_wait_parity(ptx::sem_acquire, ptx::scope_cluster, bar, 0))
  {
  }
}

//! The first warp writes, and the second reads.
template <bool OneLaneArrives>
__device__ void hand_over()
{
  __shared__ word bar;
  __shared__ volatile unsigned data[32];
  if (threadIdx.x == 0)
  {
    ptx::mbarrier_init(&bar, OneLaneArrives ? 1 : 32);
  }
  __syncthreads();
  if (threadIdx.x < 32)
  {
    data[threadIdx.x] = threadIdx.x;
    __syncwarp();
    if (!OneLaneArrives || threadIdx.x == 0)
    {
      ptx::mbarrier_arrive(&bar);
    }
  }
  else if (threadIdx.x < 64)
  {
    wait(&bar);
    assert(data[threadIdx.x - 32] == threadIdx.x - 32);
  }
}

__global__ void every_lane_arrives()
{
  hand_over<false>();
}

__global__ void one_lane_arrives()
{
  hand_over<true>();
}

__global__ void tile_of_two_warps()
{
  __shared__ volatile unsigned data[128];
  const auto tile   = cg::tiled_partition<64>(cg::this_thread_block());
  data[threadIdx.x] = threadIdx.x;
  tile.sync();
  assert(data[threadIdx.x ^ 32] == (threadIdx.x ^ 32));
}

__device__ void load_and_wait(int* tile, const int* source, word* bar)
{
  ptx::mbarrier_init(bar, 1);
  ptx::fence_proxy_async();
  ptx::mbarrier_expect_tx(ptx::sem_relaxed, ptx::scope_cta, ptx::space_shared, bar, 16);
  ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, tile, source, 16, bar);
  ptx::mbarrier_arrive(bar);
  wait(bar);
  assert(tile[0] == source[0]);
  reinterpret_cast<test::barrier*>(bar)->~barrier();
}

//! One thread loads a tile twice. With `Barriers` of 1, it ends the barrier in between, and starts it again.
template <int Barriers>
__global__ void barriers_for_two_loads(const int* source)
{
  alignas(16) __shared__ int tile[4];
  __shared__ word bars[Barriers];
  load_and_wait(tile, source, &bars[0]);
  load_and_wait(tile, source, &bars[Barriers - 1]);
}

//! Each lane has a tile and a barrier of its own.
__global__ void several_lanes_copy(const int* source)
{
  alignas(16) __shared__ int tiles[32][4];
  __shared__ word bars[32];
  load_and_wait(tiles[threadIdx.x], source, &bars[threadIdx.x]);
}

//! Each block writes to the next, and one thread arrives there for all. In turn, the blocks and the warps come late.
__global__ void one_thread_arrives_at_a_peer()
{
  constexpr unsigned rounds = 24;
  __shared__ word bars[rounds];
  __shared__ volatile test::byte data[rounds][70];
  const auto cluster = cg::this_cluster();
  const int next     = static_cast<int>((blockIdx.x + 1) % gridDim.x);
  for (unsigned round = 0; round < rounds; ++round)
  {
    data[round][threadIdx.x] = 0;
    if (threadIdx.x == 0)
    {
      ptx::mbarrier_init(&bars[round], 1);
    }
    cluster.sync();
    __nanosleep((round + blockIdx.x + threadIdx.x / 32) % 3 * 2000);
    *cluster.map_shared_rank(const_cast<test::byte*>(&data[round][threadIdx.x]), next) = 1;
    cg::this_thread_block().sync();
    if (threadIdx.x == 0)
    {
      ptx::mbarrier_arrive(
        ptx::sem_release, ptx::scope_cluster, ptx::space_cluster, cluster.map_shared_rank(&bars[round], next));
    }
    wait(&bars[round]);
    assert(data[round][69 - threadIdx.x] == 1);
  }
  cluster.sync();
}

//! Each lane holds the phase open for its copy, which adds to the pending count. Then `Arrivals` lanes arrive.
template <unsigned Arrivals>
__global__ void copies_hold_the_phase(const int* source)
{
  __shared__ int tile[32];
  __shared__ word bar;
  if (threadIdx.x == 0)
  {
    ptx::mbarrier_init(&bar, Arrivals);
  }
  __syncthreads();
  __pipeline_memcpy_async(&tile[threadIdx.x], source, sizeof(int));
  __pipeline_arrive_on(&bar);
  __syncwarp();
  if (threadIdx.x < Arrivals)
  {
    ptx::mbarrier_arrive(&bar);
  }
  wait(&bar);
  assert(tile[31 - threadIdx.x] == *source);
}

//! The first warp sets a flag, and the second polls it. Volatile accesses are relaxed atomic ones in PTX.
__global__ void polled_flag()
{
  __shared__ volatile unsigned flag;
  if (threadIdx.x == 0)
  {
    flag = 0;
  }
  __syncthreads();
  if (threadIdx.x == 0)
  {
    flag = 7;
  }
  else if (threadIdx.x == 32)
  {
    while (flag == 0)
    {
    }
    assert(flag == 7);
  }
}

//! The GPU has no 16-bit atomics, so `atomic_ref` accesses the aligned word, of which the allocation has only half.
__global__ void atomic_on_the_last_half_word(unsigned short* last)
{
  unsigned short expected = 3;
  cuda::atomic_ref<unsigned short, cuda::thread_scope_device>(*last).compare_exchange_strong(expected, 4);
}

//! The barrier is not `.aligned`, so the lanes of a warp may reach it apart. The launch has no cluster.
__global__ void cluster_sync_without_a_cluster(int* result)
{
  __shared__ word bar;
  if (threadIdx.x == 0)
  {
    ptx::mbarrier_init(&bar, 1);
  }
  __syncthreads();
  if (threadIdx.x == 0)
  {
    wait(&bar);
    *result = 1;
  }
  if (threadIdx.x == 32)
  {
    __nanosleep(1000000);
    ptx::mbarrier_arrive(&bar);
  }
  ptx::barrier_cluster_arrive();
  ptx::barrier_cluster_wait();
  assert(*result == 1);
}

void run()
{
  const test::device_array<int> source(std::vector<int>(16, 7));
  test::run_clusters(every_lane_arrives, 1, 1, 64);
  test::run_clusters(one_lane_arrives, 1, 1, 64);
  test::run_clusters(tile_of_two_warps, 1, 1, 128);
  test::run_clusters(barriers_for_two_loads<2>, 1, 1, 1, source.data());
  test::run_clusters(barriers_for_two_loads<1>, 1, 1, 1, source.data());
  test::run_clusters(several_lanes_copy, 1, 1, 4, source.data());
  test::run_clusters(one_thread_arrives_at_a_peer, 1, 4, 70);
  test::run_clusters(copies_hold_the_phase<1>, 1, 1, 32, source.data());
  test::run_clusters(copies_hold_the_phase<32>, 1, 1, 32, source.data());
  test::run_clusters(polled_flag, 1, 1, 64);
  test::run_clusters(cluster_sync_without_a_cluster, 1, 1, 64, source.data());

  const test::device_array<unsigned short> halves(std::vector<unsigned short>{1, 2, 3});
  test::run_clusters(atomic_on_the_last_half_word, 1, 1, 1, halves.data() + 2);
  assert((halves.download() == std::vector<unsigned short>{1, 2, 4}));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
