//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// On sm_90, an integer count may come before its copy. Under NV_IF_TARGET it builds for every target.

// UNSUPPORTED: force-tile, host-only
// runs-on: device

#include "../support/common.h"

TEST_DEVICE_FUNC inline void arrive_then_copy(int form)
{
  test::barrier& bar = test::own_barrier(2);
  test::byte* tile   = test::shared().bytes;
  test::global()[63] = static_cast<test::byte>(form + 1);
  bx::fence_proxy_async();

  if (form == 0)
  {
    bx::barrier_arrive_tx(bar, 2, 64);
  }
  else if (form == 1)
  {
    bx::barrier_arrive_tx(bar, 16u);
    bx::barrier_arrive_tx(bar, size_t{48});
  }
  else
  {
    bx::barrier_expect_tx(bar, 64);
    static_cast<void>(bar.arrive(2));
  }
  assert(!bx::barrier_try_wait_parity(bar, false));

  bx::cp_async_bulk_global_to_shared(tile, test::global(), 64, bar);
  bx::barrier_wait_parity(bar, false);
  assert(tile[63] == form + 1);
  bx::barrier_destroy(bx::single_thread{}, &bar);
}

int main(int, char**)
{
  NV_IF_TARGET(NV_PROVIDES_SM_90, (arrive_then_copy(0); arrive_then_copy(1); arrive_then_copy(2);))
  return 0;
}
