//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A kernel cannot read indices whose members work on the host alone. nvcc's diagnostic must not be hidden.

// UNSUPPORTED: nvrtc, verify-support, host-only

#include <array>

#include "../support/runtime.h"

void run(float* dst, const float* table)
{
  // expected-error {{calling a constexpr __host__ function("operator[]")}}
  bx::gather_rows(test::stream(), bx::rows(dst, 1, 4), bx::rows(table, 1, 4), std::array<int, 1>{});
}

int main(int, char**)
{
  return 0;
}
