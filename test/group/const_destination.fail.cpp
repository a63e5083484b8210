//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: verify-support

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{the destination's elements must not be const}}
  bx::store_async(bx::single_thread{},
                  bx::rows(static_cast<const test::byte*>(test::global()), 1, 4),
                  bx::rows(test::shared().bytes, 1, 4));
  return 0;
}
