//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The senders have nothing to wait for and return at once, while the receiver is slow to start and to answer. There are
// more clusters than run at once, so the memory of a block that had ended would soon be another's. It is built with -G,
// where the conversions of a peer's address are not folded away.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -G
// runs-on: device

#include "../support/cluster.h"

constexpr int part = 2048;

__global__ void collect(unsigned* finished)
{
  const auto block       = cooperative_groups::this_thread_block();
  const unsigned rank    = test::own_rank();
  const unsigned blocks  = test::cluster_blocks();
  test::byte* const mine = test::shared().bytes + rank * part;

  test::sleep(rank == 0 ? 20000 : 0);
  test::barrier& bar = bx::barrier_init_cluster(block, test::shared().storage[0], rank == 0 ? blocks - 1 : 1);
  const bx::cluster_exit_guard guard;
  if (rank != 0)
  {
    for (unsigned i = threadIdx.x; i < part; i += blockDim.x)
    {
      mine[i] = test::source_byte(blockIdx.x * part + i);
    }
    bx::copy_to_peer_async(block, mine, mine, part, bx::peer_barrier(bar, 0));
    bx::barrier_arrive(block, bx::peer_barrier(bar, 0));
    return;
  }

  bx::barrier_wait_parity_cluster(bar, false);
  for (unsigned i = part + threadIdx.x; i < blocks * part; i += blockDim.x)
  {
    assert(mine[i] == test::source_byte(blockIdx.x * part + i));
  }
  if (threadIdx.x == 0)
  {
    test::sleep(20000);
    for (unsigned peer = 1; peer < blocks; ++peer)
    {
      bx::barrier_arrive(bx::peer_barrier(bar, peer));
      assert(*static_cast<test::byte*>(__cluster_map_shared_rank(mine + peer * part, peer)) == mine[peer * part]);
    }
    atomicAdd(finished, 1);
  }
}

void run()
{
  for (const unsigned size : {2, 4})
  {
    const test::device_array<unsigned> finished(1);
    test::run_clusters(collect, 4000, size, 64, finished.data());
    assert(finished.download()[0] == 4000);
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
