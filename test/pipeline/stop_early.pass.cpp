//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Consumers stop at any stage, together or each at its own, and some with stages held. The producers go on to their own
// end, or ask whether anyone still consumes. The pipeline is then made again in the same memory.

// UNSUPPORTED: force-tile

#include "../support/stream.h"

constexpr unsigned capacity = 256;
constexpr unsigned items    = 40;

struct shape
{
  unsigned stages;
  int producers;
  unsigned stop; //!< Where the first consumer stops.
  unsigned spread; //!< How much later every other team of consumers does.
  bool asks;
};

template <class Group>
TEST_FUNC void stream(const Group& group, shape how)
{
  const bx::pipeline_memory memory(test::shared().bytes, {how.stages, capacity});
  auto pipe          = bx::make_bulk_pipeline(group, memory, how.producers);
  unsigned committed = 0;
  if (pipe.is_producer())
  {
    for (; committed < items && (!how.asks || pipe.has_consumers()); ++committed)
    {
      test::dawdle(test::noise(how.stop, committed, group.thread_rank() / 32));
      const auto stage = pipe.producer_acquire();
      bx::load_async(
        pipe.producers(), memory.stage(stage.index()), test::global() + committed * capacity, capacity, stage);
      pipe.producer_commit();
      pipe.producers().sync(); // This would hang if the producers left their loop in different trips.
    }
  }
  else
  {
    const unsigned rank = pipe.consumers().thread_rank();
    const unsigned team = how.producers % 32 == 0 ? rank / 32 : rank;
    const unsigned stop = how.stop + team % 2 * how.spread;
    for (unsigned n = 0; n < stop; ++n)
    {
      assert(memory.stage(pipe.consumer_wait().index())[rank] == test::source_byte(n * capacity + rank));
      if (n + 1 < stop || stop % 2 == 0)
      {
        pipe.consumer_release();
      }
    }
  }
  pipe.finish();

  if (committed != 0)
  {
    // Asking ends the loop one ring after the stage that the last consumer to stop did not release.
    const unsigned first_stop = how.stop - how.stop % 2;
    assert(how.asks ? first_stop + how.stages < committed && committed <= how.stop + how.spread + how.stages + 1
                    : committed == items);
    assert(memory.stage((committed - 1) % how.stages)[capacity - 1] == test::source_byte(committed * capacity - 1));
  }
}

struct run
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    test::fill_source(group);
    const int size = static_cast<int>(group.size());
    for (const int producers : {1, size / 4, size / 2})
    {
      for (unsigned stages = test::effort(1, 3); stages <= 3; ++stages)
      {
        for (const unsigned stop : {0, 1, 4, 7})
        {
          for (const unsigned spread : {0, 10})
          {
            stream(group, {stages, producers, stop, spread, false});
            stream(group, {stages, producers, stop, spread, true});
          }
        }
      }
    }
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 128;))
  test::run_on_team(run{});
  return 0;
}
