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
  // expected-error {{cp_async_bulk_global_to_shared: size must be a multiple of 16, but is 1000}}
  bx::cp_async_bulk_global_to_shared(test::shared().bytes, test::global(), 1000, test::own_barrier());
  return 0;
}
