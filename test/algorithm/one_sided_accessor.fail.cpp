//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A kernel cannot read indices through an accessor that runs on the host alone.

// UNSUPPORTED: nvrtc, verify-support, host-only
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -G

#include "../support/one_sided.h"
#include "../support/runtime.h"

void run(bx::rows_view<float> table, bx::rows_view<float> src, test::host_accessed_indices indices)
{
  // expected-error {{calling a __host__ function("test::host_accessor::access}}
  bx::scatter_rows(test::stream(), table, src, indices);
}

int main(int, char**)
{
  return 0;
}
