//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release

#include "../support/common.h"

int main(int argc, char**)
{
  // expected-error {{cache_hint::evict_first: fraction must be above 0 and at most 1, but is 0.000000}}
  // expected-error {{cache_hint::evict_last: fraction must be above 0 and at most 1, but is 1.500000}}
  static_cast<void>(test::which_case(argc) == 0 ? bx::cache_hint::evict_first(0) : bx::cache_hint::evict_last(1.5f));
  return 0;
}
