//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: no_execute, force-tile, release

#include "../support/common.h"

TEST_FUNC void fill(bx::bulk_pipeline<>& pipe, int count)
{
  for (int n = 0; n < count; ++n)
  {
    static_cast<void>(pipe.producer_acquire());
    pipe.producer_commit();
  }
}

int main(int argc, char**)
{
  const bx::single_thread self;
  const bx::pipeline_memory memory(test::shared().bytes, {2, 128});
  auto pipe = bx::make_bulk_pipeline(self, memory);
  switch (test::which_case(argc))
  {
    case 0: // expected-error {{bulk_pipeline::producer_commit: no stage is acquired}}
      pipe.producer_commit();
      break;
    case 1: // expected-error {{bulk_pipeline::producer_acquire: stage 0 is acquired but not committed}}
      static_cast<void>(pipe.producer_acquire());
      fill(pipe, 1);
      break;
    case 2: // expected-error {{producer_acquire: this thread would wait for itself: it has filled all 2 stages}}
      fill(pipe, 3);
      break;
    case 3: // expected-error {{consumer_wait: this thread would wait for itself: it has not committed}}
      fill(pipe, 1);
      pipe.consumer_wait();
      pipe.consumer_wait();
      break;
    case 4: // expected-error {{consumer_wait: this thread holds all 2 stages}}
      fill(pipe, 2);
      pipe.consumer_wait();
      pipe.consumer_wait();
      pipe.consumer_wait();
      break;
    case 5: // expected-error {{consumer_release: no stage is held}}
      fill(pipe, 1);
      pipe.consumer_release();
      break;
    case 6: // expected-error {{bulk_pipeline::finish: stage 1 is acquired but not committed}}
      fill(pipe, 1);
      static_cast<void>(pipe.producer_acquire());
      break;
    case 7: // expected-error {{producer_acquire: pipeline has finished}}
      pipe.finish();
      fill(pipe, 1);
      break;
    case 8: // expected-error {{producer_stage: stage 0 is used after its producer_commit}}
    {
      const auto stale = pipe.producer_acquire();
      pipe.producer_commit();
      bx::load_async(self, memory.stage(0), test::global(), 16, stale);
    }
    break;
    case 9: // expected-error {{load_async: dst covers the barrier}}
      bx::load_async(self, memory.stage(1), test::global(), 144, pipe.producer_acquire());
      break;
    case 10: // expected-error {{state was overwritten while the pipeline was live}}
      fill(pipe, 1);
      memory.stage<long long>(1)[16] = 0;
      pipe.consumer_wait();
      break;
    case 11: // expected-error {{pipeline_group::sync: pipeline has finished}}
    {
      const auto ring = bx::make_store_pipeline<2>(pipe.consumers());
      pipe.finish();
    }
    break;
    default:
      break;
  }
  return 0;
}
