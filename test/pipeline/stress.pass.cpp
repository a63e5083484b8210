//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Over a million hand-overs for each shape, on a full GPU and checked by value. No refill may overtake a read of its
// stage, and with a single stage no slow warp may miss a phase.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include "../support/runtime.h"
#include "../support/stream.h"

constexpr unsigned blocks   = test::effort(1024, 2);
constexpr unsigned items    = test::effort(1024, 20);
constexpr unsigned capacity = 512;

__global__ void stream(
  const test::byte* source, unsigned stages, bx::rank_range producers, bx::rank_range consumers, unsigned* hand_overs)
{
  __shared__ test::byte shared[4096];
  const auto block = cooperative_groups::this_thread_block();
  const bx::pipeline_memory memory(shared, {stages, capacity});
  auto pipe = bx::make_bulk_pipeline(block, memory, producers, consumers);
  const unsigned checked =
    test::run_stream(pipe, memory, source, test::stream_by_loads{8 * blockIdx.x, capacity}, items, block.thread_rank());
  if (pipe.is_consumer() && pipe.consumers().thread_rank() == 0)
  {
    atomicAdd(hand_overs, checked);
  }
}

void run(dim3 threads, unsigned stages, bx::rank_range producers, bx::rank_range consumers)
{
  const test::device_array<test::byte> source(test::source_bytes());
  const test::device_array<unsigned> hand_overs(1);
  test::launch({dim3(blocks), dim3(threads)}, stream, source.data(), stages, producers, consumers, hand_overs.data());
  test::finish();
  assert(hand_overs.download()[0] == blocks * items);
}

void run_all()
{
  run({128}, 1, {0, 32}, {32, 96});
  run({128}, 2, {0, 1}, {32, 96});
  run({8, 4, 4}, 4, {0, 128}, {0, 128});
  run({7, 10}, 2, {0, 5}, {5, 65});
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run_all(); }))
  return 0;
}
