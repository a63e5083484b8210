//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A checked copy_rows names a row that it would both read and write. Every build names a bad index, and its side.

// REQUIRES: checked
// UNSUPPORTED: no_execute, nvrtc, force-tile, host-only
// runs-on: device

#include "../support/runtime.h"

void run(int which)
{
  constexpr int rows                = 600000;
  const std::vector<int> cases[][2] = {
    // expected-error {{copy_rows: src_indices hold 7 at position 2, but this call also writes that row}}
    {{7, 8, 9}, {1, 2, 7}},
    // expected-error {{copy_rows: src_indices hold 599999 at position 0, but this call also writes that row}}
    {{0, 1 << 18, rows - 1}, {rows - 1, 1, 2}},
    // expected-error {{copy_rows: dst_indices hold -1 at position 1, but the table has 600000 rows}}
    {{0, -1, 2}, {3, 4, 5}},
    // expected-error {{copy_rows: src_indices hold 600000 at position 2, but the table has 600000 rows}}
    {{0, 1, 2}, {3, 4, rows}}};
  const test::device_array<int> memory(rows);
  const test::device_array<int> to(cases[which][0]);
  const test::device_array<int> from(cases[which][1]);
  const auto table = bx::rows(memory.data(), rows, 1);
  bx::copy_rows(test::stream(), table, to.span(), table, from.span());
  test::finish();
}

int main([[maybe_unused]] int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(test::which_case(argc));))
  return 0;
}
