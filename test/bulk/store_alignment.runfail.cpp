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
  // expected-error {{cp_async_bulk_shared_to_global: dst must be aligned to 16 bytes, but is 8 past a boundary}}
  bx::cp_async_bulk_shared_to_global(test::global() + 8, test::shared().bytes, 16);
  return 0;
}
