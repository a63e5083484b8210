//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each block copies to the block `distance` ranks on, which may be itself.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "../support/cluster.h"

//! The sources of the blocks differ, as if each had a part of one buffer.
__device__ test::region as_sent_by(unsigned rank, test::region from)
{
  from.offset += static_cast<int>(rank) * test::shared_size;
  return from;
}

//! The writes are neither fenced nor synced, as that is the job of a level 2 copy.
__device__ void write_source(const test::cluster_fixture& fixture, test::region from)
{
  test::dawdle(test::noise(blockIdx.x, from.width, threadIdx.x / 32));
  for (int i = static_cast<int>(threadIdx.x); i < from.extent(); i += static_cast<int>(blockDim.x))
  {
    fixture.src[i] = test::source_byte(test::own_rank() * test::shared_size + i);
  }
}

__global__ void copy(unsigned distance)
{
  const test::cluster_fixture fixture;
  const auto& block       = fixture.block;
  const unsigned blocks   = test::cluster_blocks();
  const unsigned receiver = (test::own_rank() + distance) % blocks;
  const unsigned sender   = (test::own_rank() + blocks - distance) % blocks;

  const auto by_group = [&](test::region to, test::region from, auto call) {
    fixture.check(to, as_sent_by(sender, from), 1, [&](test::barrier& bar) {
      write_source(fixture, from);
      call(bx::peer_barrier(bar, receiver));
      bx::barrier_arrive(block, bx::peer_barrier(bar, receiver));
    });
  };
  const auto range = [&](int dst_offset, int src_offset, auto size) {
    const test::region to   = test::range(dst_offset, static_cast<int>(size));
    const test::region from = test::range(src_offset, static_cast<int>(size));
    by_group(to, from, [&](bx::peer_barrier peer) {
      bx::copy_to_peer_async(block, fixture.dst + to.start(), fixture.src + from.start(), size, peer);
    });
  };

  for (int size = 0; size < 300; size += test::effort(1, 37))
  {
    range(size % 16, size / 16 % 2 == 0 ? size % 16 : size / 7 % 16, size_t{1} * size);
  }
  range(0, 16, cuda::aligned_size_t<16>(8000));
  const test::region tiles[][2] = {
    {{0, 20, 256, 272}, {16, 20, 256, 320}}, {{3, 9, 101, 130}, {3, 9, 101, 146}}, {{0, 0, 16, 16}, {0, 0, 16, 16}}};
  for (const auto& tile : tiles)
  {
    by_group(tile[0], tile[1], [&](bx::peer_barrier peer) {
      bx::copy_to_peer_async(block, tile[0].in(fixture.dst), tile[1].in(fixture.src), peer);
    });
  }

  // Level 1, counted by the sender with receipts, by the sender ahead of the copies, and by the receiver.
  const test::region whole = test::range(0, 4096);
  for (int counter = 0; counter < 3 && distance != 0; ++counter)
  {
    fixture.check(whole, as_sent_by(sender, whole), 1, [&](test::barrier& bar) {
      write_source(fixture, whole);
      bx::fence_proxy_async_shared_cta();
      block.sync();
      if (threadIdx.x == 41)
      {
        const bx::peer_barrier peer(bar, receiver);
        const auto half = [&](int at) {
          return bx::cp_async_bulk_shared_to_peer(
            fixture.dst + whole.start() + at, fixture.src + whole.start() + at, 2048, peer);
        };
        if (counter == 0)
        {
          bx::barrier_expect_tx(peer, half(0));
          bx::barrier_arrive_tx(peer, half(2048));
        }
        else
        {
          counter == 1 ? bx::barrier_arrive_tx(peer, 4096) : static_cast<void>(bx::barrier_arrive_tx(bar, 4096));
          assert((half(0) + half(2048)).count() == 4096);
        }
      }
    });
  }
}

void run()
{
  for (const unsigned size : {2, 4})
  {
    for (const unsigned distance : {0u, 1u, size - 1})
    {
      test::run_clusters(copy, test::effort(8, 1), size, 70, distance);
    }
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
