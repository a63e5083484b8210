//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A block of less than a warp elects one of the lanes that it has.

// UNSUPPORTED: force-tile, host-only
// runs-on: device

#include "../support/groups.h"

int main(int, char**)
{
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (cuda_thread_count = 20;),
                    (assert(__syncthreads_count(bx::elect_one(cooperative_groups::this_thread_block())) == 1);))
  return 0;
}
