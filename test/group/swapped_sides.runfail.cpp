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
  // expected-error {{scatter_async: table is not in global memory}}
  const int data[1] = {};
  bx::scatter_async(bx::single_thread{},
                    bx::rows(test::shared().bytes, 2, 16),
                    bx::rows(test::global(), 10, 16),
                    cuda::std::span<const int>(data));
  return 0;
}
