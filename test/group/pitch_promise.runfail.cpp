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
  // expected-error {{store_async: dst promises an alignment of 16, but has a pitch of 40 bytes}}
  bx::store_async(bx::single_thread{}, bx::rows<16>(test::global(), 2, 32, 40), bx::rows(test::shared().bytes, 2, 32));
  return 0;
}
