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
  // expected-error {{load_async: dst has 2 rows, but src has 3}}
  bx::load_async(
    bx::single_thread{}, bx::rows(test::shared().bytes, 2, 32), bx::rows(test::global(), 3, 32), test::own_barrier());
  return 0;
}
