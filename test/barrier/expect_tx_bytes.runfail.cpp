//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release, pre-sm-90
// runs-on: device

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{barrier_expect_tx: bytes must be from 0 to 1048575, but is 1048576}}
  NV_IF_TARGET(NV_PROVIDES_SM_90, (bx::barrier_expect_tx(test::own_barrier(), 1 << 20);))
  return 0;
}
