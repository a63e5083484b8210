//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// After wait_group the destination is written, not only the source read: block 0 stores, waits and raises a flag, and
// block 1 sees the flag and checks the data.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <cuda/atomic>

#include <cooperative_groups.h>

#include "../support/runtime.h"

constexpr unsigned rounds = test::effort(2000, 10);
constexpr unsigned words  = 4096;

using flag = cuda::atomic_ref<unsigned, cuda::thread_scope_device>;

__device__ void wait_for(const cooperative_groups::thread_block& block, unsigned* counter, unsigned round)
{
  while (block.thread_rank() == 0 && flag(*counter).load(cuda::memory_order_acquire) != round)
  {
  }
  block.sync();
}

// Each round has a slot of its own, which holds zeros until it is stored.
__global__ void hand_over(unsigned* slots, unsigned* flags, unsigned first)
{
  const auto block = cooperative_groups::this_thread_block();
  auto* tile       = reinterpret_cast<unsigned*>(test::shared().bytes);
  const bool last  = block.thread_rank() == block.size() - 1;

  for (unsigned round = 1; round <= rounds; ++round)
  {
    unsigned* slot = slots + size_t{round - 1} * words;
    if (blockIdx.x == 0)
    {
      for (unsigned i = block.thread_rank(); i < words; i += block.size())
      {
        tile[i] = round;
      }
      wait_for(block, flags + 1, round - 1);
      bx::store_async(block, slot + first, tile + first, (words - first) * sizeof(unsigned));
      bx::wait_group<0>(block);
    }
    else
    {
      wait_for(block, flags, round);
      for (unsigned i = block.thread_rank(); i < words - first; i += block.size())
      {
        assert(slot[words - 1 - i] == round);
      }
      block.sync();
    }
    if (last)
    {
      flag(flags[blockIdx.x]).store(round, cuda::memory_order_release);
    }
  }
}

void run(unsigned first)
{
  const test::device_array<unsigned> slots(size_t{rounds} * words);
  const test::device_array<unsigned> flags(2);
  test::launch({2, 256}, hand_over, slots.data(), flags.data(), first);
  test::finish();
  assert(flags.download()[1] == rounds);
}

int main(int, char**)
{
  // All in bulk, then with a peeled head.
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) {
                 run(0);
                 run(1);
               }))
  return 0;
}
