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
  // expected-error {{barrier_wait_parity: barrier is not in this block's shared memory}}
  bx::barrier_wait_parity(bx::as_barrier(*reinterpret_cast<cuda::std::uint64_t*>(test::global())), true);
  return 0;
}
