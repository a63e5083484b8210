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
  // expected-error {{load_async: dst must be aligned to 16 bytes, but is 8 past a boundary}}
  bx::load_async(
    bx::single_thread{}, test::shared().bytes + 8, test::global(), cuda::aligned_size_t<16>(32), test::own_barrier());
  return 0;
}
