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
  // expected-error {{store_async: size is negative, -16}}
  bx::store_async(bx::single_thread{}, test::global(), test::shared().bytes, static_cast<size_t>(-16));
  return 0;
}
