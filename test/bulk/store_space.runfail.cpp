//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Every thread breaks the rule, and one reports it.

// UNSUPPORTED: no_execute, force-tile, release, host-only
// runs-on: device

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{cp_async_bulk_shared_to_global: dst is not in global memory}}
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (cuda_thread_count = 256;),
                    (bx::cp_async_bulk_shared_to_global(test::shared().bytes + 16, test::shared().bytes, 16);))
  return 0;
}
