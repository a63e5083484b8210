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
  // expected-error {{cp_async_bulk_prefetch: size must be a multiple of 16, but is 20}}
  // expected-error {{cp_async_bulk_prefetch: src must be aligned to 16 bytes}}
  const int which = test::which_case(argc);
  bx::cp_async_bulk_prefetch(test::global() + which, which == 0 ? 20 : 16);
  return 0;
}
