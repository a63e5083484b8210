//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A barrier is 8 aligned bytes of the calling block's shared memory, and its group lies within that block.

// UNSUPPORTED: nvrtc, no_execute, force-tile, release, pre-sm-90
// runs-on: device

#include "../support/cluster.h"

__device__ void run(int which)
{
  const auto block                   = cooperative_groups::this_thread_block();
  bx::barrier_storage* const storage = test::shared().storage;
  test::barrier& bar                 = bx::barrier_init_cluster(block, storage[0], 1);
  const bx::cluster_exit_guard guard;
  switch (which)
  {
    case 0: // expected-error {{barrier_wait_parity: barrier must be aligned to 8 bytes, but is 4 past a boundary}}
      bx::barrier_wait_parity(*reinterpret_cast<test::barrier*>(test::shared().bytes + 4), false);
      break;
    case 1: // expected-error {{barrier_init: barrier spans 8 bytes, and so runs}}
      bx::barrier_init(block, storage + 1, 60, 1);
      break;
    case 2: // expected-error {{barrier_wait_parity_cluster: barrier is not in this block's shared memory: its address is 0x}}
      bx::barrier_wait_parity_cluster(
        *cooperative_groups::this_cluster().map_shared_rank(&bar, 1 - static_cast<int>(blockIdx.x)), false);
      break;
    case 3: // expected-error {{barrier_destroy: barrier is null}}
      bx::barrier_destroy(block, nullptr);
      break;
    case 4: // expected-error {{barrier_init: group must be within one block of 64 threads, but has 128}}
      bx::barrier_init(cooperative_groups::this_cluster(), storage[1], 1);
      break;
    case 5: // expected-error {{load_async: group must be within one block of 64 threads, but has 128}}
      bx::load_async(cooperative_groups::this_cluster(), test::shared().bytes, test::global(), 100, bar);
      break;
    case 6: // expected-error {{store_async: group must be within one block of 64 threads, but has 128}}
      bx::store_async(cooperative_groups::this_cluster(), test::global(), test::shared().bytes, 100);
      break;
    case 7: // expected-error {{make_store_pipeline: group must be within one block of 64 threads, but has 128}}
      static_cast<void>(bx::make_store_pipeline<2>(cooperative_groups::this_cluster()));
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
