//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, no_execute, force-tile, release, pre-sm-90
// runs-on: device

#include <cuda/std/functional>

#include "../support/cluster.h"

__device__ void one_block_stops_early()
{
  const bx::pipeline_memory memory(test::shared().bytes, {2, 128});
  auto pipe = bx::make_bulk_pipeline<bx::pipeline_scope::cluster>(cooperative_groups::this_thread_block(), memory);
  for (unsigned n = 0; n < 3 + test::own_rank(); ++n)
  {
    static_cast<void>(pipe.producer_acquire());
    pipe.producer_commit();
    pipe.consumer_wait();
    pipe.consumer_release();
  }
}

__device__ void run(int which)
{
  const auto block       = cooperative_groups::this_thread_block();
  test::barrier& bar     = bx::barrier_init_cluster(block, test::shared().storage[0], 1);
  test::byte* const tile = test::shared().bytes;
  auto* const numbers    = reinterpret_cast<int*>(tile);
  const bx::peer_barrier other(bar, 1 - test::own_rank());
  const bx::cluster_exit_guard guard;
  switch (which)
  {
    case 0: // expected-error {{peer_barrier: rank must be from 0 to 1 in this cluster, but is 2}}
      bx::barrier_arrive(bx::peer_barrier(bar, 2));
      break;
    case 1: // expected-error {{peer_barrier: rank must be from 0 to 1 in this cluster, but is -1}}
      bx::barrier_arrive(bx::peer_barrier(bar, -1));
      break;
    case 2: // expected-error {{barrier_arrive: arrivals must be from 1 to 1048575, but is 0}}
      bx::barrier_arrive(other, 0);
      break;
    case 3: // expected-error {{barrier_arrive_tx: bytes must be from 0 to 1048575, but is 1048576}}
      bx::barrier_arrive_tx(other, 1 << 20);
      break;
    case 4: // expected-error {{shared_multicast: mask names no block}}
      bx::cp_async_bulk_global_to_shared_multicast(tile, test::global(), 16, bar, bx::cluster_mask(0));
      break;
    case 5: // expected-error {{multicast_async: mask is 0x7, but the cluster has only 2 blocks}}
      bx::multicast_async(block, tile, test::global(), 16, bar, bx::cluster_mask(7));
      break;
    case 6: // expected-error {{multicast_async: mask is 0x1, which lacks the calling block, 1}}
      bx::multicast_async(block, tile, test::global(), 0, bar, bx::cluster_mask(1));
      break;
    case 7: // expected-error {{cp_async_bulk_shared_to_peer: rank is this block's own}}
      bx::cp_async_bulk_shared_to_peer(tile, tile + 16, 16, bx::peer_barrier(bar, test::own_rank()));
      break;
    case 8: // expected-error {{cp_reduce_async_bulk_shared_to_peer: size must be a multiple of 16, but is 20}}
      bx::cp_reduce_async_bulk_shared_to_peer(numbers, numbers, 20, cuda::std::plus<>{}, other);
      break;
    case 9: // expected-error {{copy_to_peer_async: dst is not in this block's shared memory}}
      bx::copy_to_peer_async(block, __cluster_map_shared_rank(tile, other.rank()), tile, 16, other);
      break;
    case 10: // expected-error {{copy_to_peer_async: src is not in this block's shared memory}}
      bx::copy_to_peer_async(block, bx::rows(tile, 1, 16), bx::rows(test::global(), 1, 16), other);
      break;
    case 11: // expected-error {{copy_to_peer_async: dst covers the barrier}}
      bx::copy_to_peer_async(block, tile + test::shared_size - 16, tile, 32, other);
      break;
    case 12: // expected-error {{barrier_init_cluster: group must be the whole block of 64 threads, but has 32}}
      bx::barrier_init_cluster(cooperative_groups::tiled_partition<32>(block), test::shared().storage[1], 1);
      break;
    case 13: // expected-error {{consumer_wait: producers have finished, and will never hand over stage 1}}
      one_block_stops_early();
      break;
    case 14: // expected-error {{make_bulk_pipeline: arguments must be the same in every block of the cluster}}
      static_cast<void>(bx::make_bulk_pipeline<bx::pipeline_scope::cluster>(
        block, bx::pipeline_memory(tile, {2, 128}), 32 + test::own_rank()));
      break;
    default:
      break;
  }
}

int main([[maybe_unused]] int argc, char**)
{
  NV_IF_ELSE_TARGET(NV_IS_HOST, (cuda_thread_count = 64; cuda_cluster_size = 2;), (run(test::which_case(argc));))
  return 0;
}
