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
  // expected-error {{a pipeline needs at least one stage}}
  return sizeof(bx::bulk_pipeline_state<0>);
}
