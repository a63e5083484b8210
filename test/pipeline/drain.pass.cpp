//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Loads from pinned host memory are slow. No consumer waits for these, so the pipeline's end must.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <algorithm>

#include "../support/runtime.h"
#include "../support/stream.h"

constexpr unsigned stages   = 3;
constexpr unsigned capacity = 4096;

//! Fills the ring after `taken` stages have gone through it.
__global__ void abandon(const test::byte* source, unsigned taken)
{
  const auto block = cooperative_groups::this_thread_block();
  const bx::pipeline_memory memory(test::shared().bytes, {stages, capacity});
  auto pipe = bx::make_bulk_pipeline(block, memory);
  for (unsigned n = 0; n < taken + stages; ++n)
  {
    const auto stage = pipe.producer_acquire();
    bx::load_async(block, memory.stage(stage.index()), source + (blockIdx.x + n) * 16, capacity, stage);
    pipe.producer_commit();
    if (n < taken)
    {
      pipe.consumer_wait();
      pipe.consumer_release();
    }
  }
  pipe.finish();

  for (unsigned n = taken + stages; n-- > taken;)
  {
    const unsigned at = capacity - 1 - threadIdx.x;
    assert(memory.stage(n % stages)[at] == test::source_byte((blockIdx.x + n) * 16 + at));
  }
}

void run()
{
  test::byte* source = nullptr;
  test::check(cudaMallocHost(&source, test::global_size));
  std::copy_n(test::source_bytes().begin(), test::global_size, source);
  for (unsigned taken = 0; taken < 2 * stages; ++taken)
  {
    test::launch({test::effort(1024, 3), 64}, abandon, source, taken);
    test::finish();
  }
  test::check(cudaFreeHost(source));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
