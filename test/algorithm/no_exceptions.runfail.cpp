//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// With exceptions off, a mistake prints its message and ends the program.

// UNSUPPORTED: no_execute, nvrtc, force-tile, host-only
// ADDITIONAL_COMPILE_DEFINITIONS: CCCL_DISABLE_EXCEPTIONS
// runs-on: host

#include "../support/runtime.h"

void run()
{
  float* const null = nullptr;
  const int data[1] = {};
  try
  {
    // expected-error {{gather_rows: dst is null}}
    bx::gather_rows(test::stream(), bx::rows(null, 1, 8), bx::rows(null, 1, 8), cuda::std::span<const int>(data));
  }
  catch (...)
  {
    std::puts("It threw instead.");
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
