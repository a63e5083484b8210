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
  // expected-error {{cp_async_bulk_global_to_shared: src must be aligned to 16 bytes, but is 4 past a boundary}}
  bx::cp_async_bulk_global_to_shared(test::shared().bytes, test::global() + 4, 16, test::own_barrier());
  return 0;
}
