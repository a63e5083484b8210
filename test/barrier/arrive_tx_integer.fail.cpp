//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, verify-support
// REQUIRES: pre-sm-90

#include "../support/common.h"

int main(int, char**)
{
  // expected-error {{integer_byte_counts_need_sm_90_pass_the_tx_bytes_receipt}}
  bx::barrier_arrive_tx(test::own_barrier(), 16);
  return 0;
}
