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
  auto ring        = bx::make_store_pipeline<2>(bx::single_thread{});
  const auto stage = ring.producer_acquire();
  switch (test::which_case(argc))
  {
    case 0: // expected-error {{store_pipeline::finish: stage 0 is acquired but not committed}}
      break;
    case 1: // expected-error {{store_pipeline::producer_acquire: stage 0 is acquired but not committed}}
      static_cast<void>(ring.producer_acquire());
      break;
    case 2: // expected-error {{store_pipeline::producer_commit: no stage is acquired}}
      ring.producer_commit();
      ring.producer_commit();
      break;
    case 3: // expected-error {{store_async: stage 0 is used after its producer_commit}}
      ring.producer_commit();
      static_cast<void>(ring.producer_acquire());
      bx::store_async(stage, test::global(), test::shared().bytes, 16);
      break;
    case 4: // expected-error {{store_pipeline::producer_acquire: pipeline has finished}}
      ring.producer_commit();
      ring.finish();
      static_cast<void>(ring.producer_acquire());
      break;
    default:
      break;
  }
  return 0;
}
