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
  // expected-error {{scatter_async: indices are null}}
  const int* const null = nullptr;
  bx::scatter_async(bx::single_thread{},
                    bx::rows(test::global(), 2, 16),
                    bx::rows(test::shared().bytes, 2, 16),
                    cuda::std::span<const int>(null, 2));
  return 0;
}
