//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// In every build, a count that is out of range is named.

// UNSUPPORTED: no_execute, nvrtc, force-tile, host-only
// runs-on: device

#include "../support/runtime.h"

void run(int which)
{
  const std::vector<int> cases[] = {
    // expected-error {{copy_rows: count is -1, but must be from 0 to the capacity of the indices, 4}}
    {-1, -1},
    // expected-error {{copy_rows: count is 5, but must be from 0 to the capacity of the indices, 4}}
    {4, 5},
    // expected-error {{copy_rows: dst_indices have a count of 2, but src_indices have one of 3}}
    {2, 3}};
  const test::device_array<int> counts(cases[which]);
  const test::device_array<int> indices(4);
  const test::device_array<int> memory(2);
  bx::copy_rows(test::stream(),
                bx::rows(memory.data(), 1, 1),
                bx::counted(indices.span(), counts.data()),
                bx::rows(memory.data() + 1, 1, 1),
                bx::counted(indices.span(), counts.data() + 1));
  test::finish();
}

int main([[maybe_unused]] int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(test::which_case(argc));))
  return 0;
}
