//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release

#include "../support/common.h"

int main(int argc, char**)
{
  // expected-error {{barrier_init: count must be from 1 to 1048575, but is 0}}
  // expected-error {{barrier_init: count must be from 1 to 1048575, but is 1048576}}
  test::own_barrier(test::which_case(argc) == 0 ? 0 : 1 << 20);
  return 0;
}
