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
  // expected-error {{the destination and the source must have one element type}}
  bx::store_async(bx::single_thread{},
                  bx::rows(reinterpret_cast<float*>(test::global()), 1, 4),
                  bx::rows(reinterpret_cast<int*>(test::shared().bytes), 1, 4));
  return 0;
}
