//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{barrier_arrive_tx: arrivals must be from 1 to 1048575, but is 0}}
  bx::barrier_arrive_tx(test::own_barrier(), 0, bx::tx_bytes{});
  return 0;
}
