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
  // expected-error {{clusters_need_sm_90_use_a_block_scope_call}}
  bx::multicast_async(
    bx::single_thread{}, test::shared().bytes, test::global(), 16, test::own_barrier(), bx::cluster_mask(1));
  return 0;
}
