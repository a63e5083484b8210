//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, verify-support, host-only

#include "../support/runtime.h"

void run(float* dst, const float* table)
{
  // expected-error {{a kernel gets a copy of the indices, so pass a view}}
  bx::gather_rows(test::stream(), bx::rows(dst, 1, 4), bx::rows(table, 1, 4), std::vector<int>{0});
}

int main(int, char**)
{
  return 0;
}
