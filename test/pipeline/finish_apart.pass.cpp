//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The two roles share a warp, and each finishes the pipeline at a place of its own in the code.

// UNSUPPORTED: force-tile

#include "../support/stream.h"

constexpr unsigned capacity = 256;
constexpr unsigned items    = 6;

struct run
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    test::fill_source(group);
    const bx::pipeline_memory memory(test::shared().bytes, {2, capacity});
    for (const int producers : {1, 3})
    {
      auto pipe = bx::make_bulk_pipeline(group, memory, producers);
      if (pipe.is_producer())
      {
        for (unsigned n = 0; n < items; ++n)
        {
          const auto stage = pipe.producer_acquire();
          bx::load_async(pipe.producers(), memory.stage(stage.index()), test::global() + n * capacity, capacity, stage);
          pipe.producer_commit();
        }
        pipe.finish();
        assert(memory.stage((items - 1) % 2)[0] == test::source_byte((items - 1) * capacity));
      }
      else
      {
        const unsigned at = group.thread_rank();
        for (unsigned n = 0; n < items; ++n)
        {
          assert(memory.stage(pipe.consumer_wait().index())[at] == test::source_byte(n * capacity + at));
          pipe.consumer_release();
        }
        pipe.finish();
        assert(memory.stage(items % 2)[at] == test::source_byte((items - 2) * capacity + at));
      }
    }
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 64;))
  test::run_on_team(run{});
  return 0;
}
