//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// In every build, the plain kernel names the position and the value of a bad index.

// UNSUPPORTED: no_execute, nvrtc, force-tile, host-only
// runs-on: device

#include "bad_index.h"

int main([[maybe_unused]] int argc, char**)
{
  // expected-error {{gather_rows: indices hold -1 at position 70, but the table has 100 rows}}
  // expected-error {{scatter_rows: indices hold -2147483648 at position 70, but the table has 100 rows}}
  // expected-error {{gather_rows: indices hold 100 at position 70, but the table has 100 rows}}
  // expected-error {{scatter_rows: indices hold 101 at position 70, but the table has 100 rows}}
  NV_IF_TARGET(NV_IS_HOST, (launch_with_bad_index(test::which_case(argc), bx::copy_method::plain);))
  return 0;
}
