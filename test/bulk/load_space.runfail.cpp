//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release, host-only
// runs-on: device

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{cp_async_bulk_global_to_shared: dst is not in this block's shared memory}}
  NV_IF_TARGET(NV_IS_DEVICE,
               (bx::cp_async_bulk_global_to_shared(test::global() + 16, test::global(), 16, test::own_barrier());))
  return 0;
}
