//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Each ordering mistake is reported, under every seed that the harness tries.

// REQUIRES: simulator
// runs-on: device

#include "kernels.h"

void run_case(int which)
{
  switch (which)
  {
    // A write, then a store.
    case 0: // expected-error {{with no fence_proxy_async_shared_cta after the write [}}
      return run(write_then_store, slip::no_fence);
    case 1: // expected-error {{with no fence_proxy_async_shared_cta after the write [}}
      return run(write_then_store, slip::fence_first);
    case 2: // expected-error {{with no fence_proxy_async_shared_cta after the write [}}
      return run(write_then_store, slip::one_fences);
    case 3: // expected-error {{after the write; the fence that follows it is for global memory}}
      return run(write_then_store, slip::wrong_space);
    case 4: // expected-error {{with no sync after the write}}
      return run(write_then_store, slip::no_sync);
    // An access, then a load over it.
    case 5: // expected-error {{with no fence_proxy_async_shared_cta after the write [}}
      return run(write_then_load, slip::no_fence);
    case 6: // expected-error {{with no sync after the write}}
      return run(write_then_load, slip::no_sync);
    case 7: // expected-error {{with no fence_proxy_async_shared_cta after the read [}}
      return run(read_then_load, slip::no_fence);
    case 8: // expected-error {{with no sync after the read}}
      return run(read_then_load, slip::no_sync);
    case 9: // expected-error {{or with its stage released before it}}
      return run(through_pipeline<false>, slip::early_release);
    // A source is reused.
    case 10: // expected-error {{with no cp_async_bulk_commit_group after the store}}
      return run(reuse_source, slip::no_commit);
    case 11: // expected-error {{only the thread that issued it can wait for it}}
      return run(reuse_source, slip::other_waits);
    case 12: // expected-error {{that wait_group_read needs a lower depth}}
      return run(reuse_source, slip::too_deep);
    case 13: // expected-error {{may still be reading, with no sync after the wait at}}
      return run(reuse_source, slip::no_sync);
    case 14: // expected-error {{load_async: this load overwrites bytes that the store of thread 32}}
      return run(through_pipeline<true>, slip::early_release);
    case 15: // expected-error {{reading its shared memory, with no wait_group_read<0> before the end}}
      return run(reuse_source, slip::no_wait);
    // A destination is used too early.
    case 16: // expected-error {{it has no wait on the load's barrier}}
      return run(read_then_load, slip::no_wait);
    case 17: // expected-error {{or one for the wrong parity}}
      return run(read_then_load, slip::wrong_parity);
    case 18: // expected-error {{the phase expects too few bytes}}
      return run(two_loads, slip::wrong_bytes);
    case 19: // expected-error {{which waits only for the source: this needs wait_group}}
      return run(store_then_read, slip::read_wait);
    case 20: // expected-error {{this read uses bytes that the store of thread 0 of block 1}}
      return run(store_then_read, slip::read_wait, 2);
    case 21: // expected-error {{a flag must be written with a release}}
      return run(store_then_read, slip::no_release, 2);
    // Two copies, and global memory.
    case 22: // expected-error {{copies are not ordered with each other}}
      return run(two_stores, slip::no_wait);
    case 23: // expected-error {{with no fence_proxy_async_global after the write [}}
      return run(write_global_then_load, slip::no_fence);
    case 24: // expected-error {{the fence that follows it is for shared memory}}
      return run(write_global_then_load, slip::wrong_space);
    // With no copy.
    case 25: // expected-error {{simulator: this read uses bytes that thread}}
      return run(exchange_in_shared, slip::no_sync);
    case 26: // expected-error {{from byte 256 of dynamic shared memory runs 4 past the end}}
      return run(exchange_in_shared, slip::wrong_bytes);
    case 27: // expected-error {{no barrier is live at byte 0 of the shared variable storage}}
      return run(two_loads, slip::no_sync);
    // Clusters.
    case 28: // expected-error {{with no fence_proxy_async after the write}}
      return run(write_to_peer, slip::wrong_space, 2, 2);
    case 29: // expected-error {{acquires nothing from peers}}
      return run(write_to_peer, slip::block_scope, 2, 2);
    case 30: // expected-error {{the block ends while this copy to a peer may still be reading}}
      return run(copy_to_peer, slip::no_last_sync, 2, 2);
    default:
      return;
  }
}

int main(int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run_case(test::which_case(argc));))
  return 0;
}
