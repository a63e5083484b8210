//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Arrivals carry ordinary writes around a ring of blocks, in each of their forms.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "../support/cluster.h"

__global__ void pass_around(unsigned* mail)
{
  constexpr int arrivals = 3;
  const auto block       = cooperative_groups::this_thread_block();
  const unsigned blocks  = test::cluster_blocks();
  const unsigned next    = (test::own_rank() + 1) % blocks;
  const unsigned before  = (test::own_rank() + blocks - 1) % blocks;
  unsigned* const inbox  = mail + blockIdx.x * block.size();
  unsigned* const outbox = mail + (blockIdx.x - test::own_rank() + next) * block.size();

  // Each has a thread's own arrival besides, whose token is waited on.
  test::barrier* const bars = bx::barrier_init_cluster(block, test::shared().storage, 2, arrivals + block.size());
  const bx::cluster_exit_guard guard;
  const bx::peer_barrier written(bars[0], next);
  const bx::peer_barrier read(bars[1], before);
  assert(written.rank() == next);

  for (unsigned round = 1; round <= unsigned{test::effort(500, 10)}; ++round)
  {
    test::dawdle(test::noise(blockIdx.x, round, threadIdx.x / 32));
    outbox[threadIdx.x] = round + threadIdx.x;
    bx::barrier_arrive(block, written);
    if (threadIdx.x == round % block.size())
    {
      bx::barrier_arrive(written, arrivals - 1);
    }
    bx::barrier_wait_cluster(bars[0], bars[0].arrive());

    const unsigned other = block.size() - 1 - threadIdx.x;
    assert(inbox[other] == round + other);
    block.sync();
    if (threadIdx.x < arrivals)
    {
      threadIdx.x == 0 ? bx::barrier_arrive(read) : bx::barrier_arrive_tx(read, bx::tx_bytes{});
    }
    static_cast<void>(bars[1].arrive());
    while (!bx::barrier_try_wait_parity_cluster(bars[1], round % 2 == 0))
    {
    }
  }
}

void run()
{
  const test::device_array<unsigned> mail(16 * 8 * 96);
  for (const unsigned size : {1, 2, 4, 8})
  {
    test::run_clusters(pass_around, 16, size, 96, mail.data());
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
