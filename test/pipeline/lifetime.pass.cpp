//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One piece of scratch memory serves pipelines of several shapes, and data in between, with no sync but theirs.

// UNSUPPORTED: force-tile

#include "../support/stream.h"

constexpr unsigned capacity = 2048;
constexpr unsigned scratch  = 5 * capacity;

//! Each thread keeps to bytes of its own, so only a pipeline could disturb them.
template <class Group>
TEST_FUNC void use_as_data(const Group& group, unsigned round)
{
  volatile test::byte* const bytes = test::shared().bytes;
  for (unsigned i = group.thread_rank(); i < scratch; i += group.size())
  {
    bytes[i] = test::old_byte(i + round);
  }
  test::sleep(test::noise(round, group.thread_rank() / 32) % 4096);
  for (unsigned i = group.thread_rank(); i < scratch; i += group.size())
  {
    assert(bytes[i] == test::old_byte(i + round));
  }
}

//! The consumers take `taken` stages, and stop with one in hand. The producers have filled the ring by then.
template <class Group>
TEST_FUNC void leave_early(const Group& group, const bx::pipeline_memory& memory, unsigned taken)
{
  auto pipe = bx::make_bulk_pipeline(group, memory, group.size() / 4);
  for (unsigned n = 0; pipe.is_consumer() && n <= taken; ++n)
  {
    pipe.consumer_wait();
    if (n < taken)
    {
      pipe.consumer_release();
    }
  }
  for (unsigned n = 0; pipe.is_producer() && n < taken + pipe.stages(); ++n)
  {
    const auto stage = pipe.producer_acquire();
    bx::load_async(pipe.producers(), memory.stage(stage.index()), test::global() + n * capacity, capacity, stage);
    pipe.producer_commit();
  }
  pipe.finish();

  const unsigned last = taken + pipe.stages() - 1;
  for (unsigned i = group.thread_rank(); i < capacity; i += group.size())
  {
    assert(memory.stage(last % pipe.stages())[i] == test::source_byte(last * capacity + i));
  }
}

struct run
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    test::fill_source(group);
    for (unsigned round = 0; round < 24; ++round)
    {
      const bx::pipeline_memory memory(test::shared().bytes, {1 + round % 4, capacity});
      use_as_data(group, round);
      for (const unsigned count : {round % 7, 0u, 3u})
      {
        auto pipe = bx::make_bulk_pipeline(group, memory, 1);
        test::run_stream(
          pipe, memory, test::global(), test::stream_by_loads{8 * round, capacity}, count, group.thread_rank());
      }
      use_as_data(group, round + 1);
      leave_early(group, memory, round % 5);
    }
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 128;))
  test::run_on_team(run{});
  return 0;
}
