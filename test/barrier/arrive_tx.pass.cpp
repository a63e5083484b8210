//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// barrier_arrive_tx and barrier_expect_tx with receipts, and the three waits.

// UNSUPPORTED: force-tile

#include "../support/common.h"

TEST_FUNC bx::tx_bytes load(test::barrier& bar, test::byte value)
{
  for (int i = 0; i < 256; ++i)
  {
    test::global()[i] = value;
  }
  bx::fence_proxy_async();
  return bx::cp_async_bulk_global_to_shared(test::shared().bytes, test::global(), 256, bar);
}

TEST_FUNC bool loaded(test::byte value)
{
  return test::shared().bytes[0] == value && test::shared().bytes[255] == value;
}

int main(int, char**)
{
  test::barrier& bar = test::own_barrier(3);

  // The phase before the first counts as complete.
  assert(bx::barrier_try_wait_parity(bar, true));
  assert(!bx::barrier_try_wait_parity(bar, false));

  // Two arrivals at once do not end a phase of three.
  const auto token = bx::barrier_arrive_tx(bar, 2, load(bar, 1));
  assert(!bx::barrier_try_wait_parity(bar, false));
  bx::barrier_arrive_tx(bar, bx::tx_bytes{});
  bx::barrier_wait(bar, token);
  assert(loaded(1) && bx::barrier_try_wait_parity(bar, false));

  // Expecting bytes is no arrival.
  bx::barrier_expect_tx(bar, load(bar, 2));
  bx::barrier_arrive_tx(bar, 2, bx::tx_bytes{});
  assert(!bx::barrier_try_wait_parity(bar, true));
  static_cast<void>(bar.arrive());
  bx::barrier_wait_parity(bar, true);
  assert(loaded(2));

  // A dropped token still arrives, and cuda::barrier's own wait sees the phase end.
  for (int phase = 2; phase < 10; ++phase)
  {
    bx::barrier_arrive_tx(bar, 3, load(bar, static_cast<test::byte>(phase + 1)));
    bar.wait_parity(phase % 2 != 0);
    assert(loaded(static_cast<test::byte>(phase + 1)));
  }
  return 0;
}
