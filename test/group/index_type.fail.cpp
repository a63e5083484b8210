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
  // expected-error {{indices must be integers}}
  const float data[1] = {};
  bx::scatter_async(bx::single_thread{},
                    bx::rows(test::global(), 1, 4),
                    bx::rows(test::shared().bytes, 1, 4),
                    cuda::std::span<const float>(data));
  return 0;
}
