//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: verify-support

#include "../support/common.h"

TEST_FUNC void misuse(bx::bulk_pipeline<>& pipe)
{
  const auto stage = pipe.producer_acquire();
  // expected-error {{make the pipeline with pipeline_scope::cluster}}
  bx::multicast_async(pipe.producers(), test::shared().bytes, test::global(), 16, stage, bx::cluster_mask(3));
  // expected-error {{a pipeline makes its own arrivals}}
  bx::barrier_arrive_tx(stage, bx::cp_async_bulk_global_to_shared(test::shared().bytes, test::global(), 16, stage));
  // expected-error {{a pipeline owns its barriers}}
  bx::barrier_arrive(bx::peer_barrier(stage, 1));
}

int main(int, char**)
{
  return 0;
}
