//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// By default, and beside padding, a bad index ends the kernel. A checked build names its position and value.

// UNSUPPORTED: no_execute, force-tile, release

#include "../support/common.h"

int main(int argc, char**)
{
  // expected-error {{gather_async: indices hold -1 at position 2, but the table has 10 rows}}
  // expected-error {{scatter_async: indices hold -2147483648 at position 2, but the table has 10 rows}}
  // expected-error {{gather_async: indices hold 10 at position 2, but the table has 10 rows}}
  // expected-error {{scatter_async: indices hold 11 at position 2, but the table has 10 rows}}
  const int bad[]  = {-1, -2147483647 - 1, 10, 11};
  const int which  = test::which_case(argc);
  const int data[] = {0, 9, bad[which]};

  const cuda::std::span<const int> indices(data);
  const auto policy = which < 2 ? bx::index_policy{} : bx::index_policy::padding(-1);
  const auto tile   = bx::rows(test::shared().bytes, 3, 16);
  const auto table  = bx::rows(test::global(), 10, 16);
  if (which % 2 == 0)
  {
    bx::gather_async(bx::single_thread{}, tile, table, indices, test::own_barrier(), policy);
  }
  else
  {
    bx::scatter_async(bx::single_thread{}, table, tile, indices, policy);
  }
  return 0;
}
