//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: verify-support

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{the number of groups left pending must not be negative}}
  bx::cp_async_bulk_wait_group_read<-1>();
  return 0;
}
