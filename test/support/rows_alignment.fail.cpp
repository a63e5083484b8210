//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: verify-support

#include "common.h"

int main(int, char**)
{
  // expected-error {{Align must be a power of two}}
  static_cast<void>(bx::rows<24>(test::global(), 1, 24));
  return 0;
}
