//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release

#include "../support/common.h"

int main(int argc, char**)
{
  const bx::single_thread self;
  const bx::pipeline_memory memory(test::shared().bytes, {2, 128});
  switch (test::which_case(argc))
  {
    case 0: // expected-error {{pipeline_layout: stages must be from 1 to 2^20, but is 0}}
      static_cast<void>(bx::pipeline_layout(argc / 9, 128));
      break;
    case 1: // expected-error {{pipeline_layout: stages must have at most 2^30 bytes in all, but are 4 of 1073741824}}
      static_cast<void>(bx::pipeline_layout(2 * argc, 1 << 30));
      break;
    case 2: // expected-error {{alignment must be a power of two from 16 to 2^30, but is 48}}
      static_cast<void>(bx::pipeline_layout(1, 128, 16 * argc));
      break;
    case 3: // expected-error {{pipeline_memory: base is null}}
      static_cast<void>(bx::pipeline_memory(nullptr, {1, 128}));
      break;
    case 4: // expected-error {{pipeline_memory::stage: index is 2, but there are 2 stages}}
      static_cast<void>(memory.stage(2));
      break;
    case 5: // expected-error {{make_bulk_pipeline: consumers must be at least 1 thread, but are 0}}
      static_cast<void>(bx::make_bulk_pipeline(self, memory, 1));
      break;
    case 6: // expected-error {{producers are 32 threads from rank 0 on, but the group has 1}}
      static_cast<void>(bx::make_bulk_pipeline(self, memory, {0, 32}, {0, 1}));
      break;
    default:
      break;
  }
  return 0;
}
