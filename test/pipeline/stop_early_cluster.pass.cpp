//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The consumers of each block stop at a stage of their own. Every multicast needs the producers of all blocks, so those
// must all leave their loop in the same trip, and not before the last consumer has stopped.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "../support/cluster.h"
#include "../support/runtime.h"

constexpr unsigned stages   = 2;
constexpr unsigned capacity = 4096;
constexpr unsigned items    = test::effort(60, 18);

__host__ __device__ unsigned stop_of(unsigned block)
{
  return test::noise(1, block) % 12;
}

__global__ void search(const test::byte* source, int producers, bool asks, unsigned* trips)
{
  alignas(16) __shared__ test::byte tiles[stages][capacity];
  __shared__ bx::bulk_pipeline_state<stages> state;
  auto pipe =
    bx::make_bulk_pipeline<bx::pipeline_scope::cluster>(cooperative_groups::this_thread_block(), state, producers);
  if (pipe.is_producer())
  {
    unsigned n = 0;
    for (; n < items && (!asks || pipe.has_consumers()); ++n)
    {
      test::dawdle(test::noise(blockIdx.x, n, threadIdx.x / 32));
      const auto stage = pipe.producer_acquire();
      bx::multicast_async(
        pipe.producers(), tiles[stage.index()], source + 16 * n, capacity, stage, bx::cluster_mask::all());
      pipe.producer_commit();
    }
    trips[blockIdx.x] = n;
    return;
  }
  for (unsigned n = 0; n < stop_of(blockIdx.x); ++n)
  {
    const unsigned at = capacity - 1 - threadIdx.x;
    assert(tiles[pipe.consumer_wait().index()][at] == test::source_byte(16 * n + at));
    pipe.consumer_release();
  }
}

void run()
{
  constexpr unsigned blocks = test::effort(256, 4);
  const test::device_array<test::byte> source(test::source_bytes());
  const test::device_array<unsigned> trips(blocks);
  for (const unsigned size : {2, 4})
  {
    for (const int producers : {3, 32, 64})
    {
      test::run_clusters(search, blocks / size, size, 160, source.data(), producers, false, trips.data());
      assert(trips.download() == std::vector<unsigned>(blocks, items));

      test::run_clusters(search, blocks / size, size, 160, source.data(), producers, true, trips.data());
      const std::vector<unsigned> made = trips.download();
      for (unsigned block = 0; block < blocks; ++block)
      {
        assert(made[block] == made[block - block % size]);
        assert(stop_of(block) <= made[block] && made[block] <= 12 + stages);
      }
    }
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
