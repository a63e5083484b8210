//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release, host-only
// runs-on: device

#include "../support/common.h"

__device__ bx::bulk_pipeline_state<2> global_state;

__device__ void run(int which)
{
  extern __shared__ test::byte dynamic[];
  switch (which)
  {
    case 0: // expected-error {{layout needs 448 bytes of dynamic shared memory, but the launch leaves it at most}}
      static_cast<void>(bx::pipeline_memory(dynamic, {2, 128}));
      break;
    case 1: // expected-error {{pipeline_memory: base is not in this block's shared memory}}
      static_cast<void>(bx::pipeline_memory(test::global(), {2, 128}));
      break;
    case 2: // expected-error {{make_bulk_pipeline: state is not in this block's shared memory}}
      static_cast<void>(bx::make_bulk_pipeline(bx::single_thread{}, global_state));
      break;
    default:
      break;
  }
}

int main([[maybe_unused]] int argc, char**)
{
  NV_IF_TARGET(NV_IS_DEVICE, (run(test::which_case(argc));))
  return 0;
}
