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
  // expected-error {{store_async: batch was already committed}}
  auto batch = bx::store_batch(bx::single_thread{});
  batch.commit();
  bx::store_async(batch, test::global(), test::shared().bytes, 16);
  return 0;
}
