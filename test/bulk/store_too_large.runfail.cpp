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
  // expected-error {{cp_async_bulk_shared_to_global: size must be from 0 to 1048575, but is 1049600}}
  bx::cp_async_bulk_shared_to_global(test::global(), test::shared().bytes, (1 << 20) + 1024);
  return 0;
}
