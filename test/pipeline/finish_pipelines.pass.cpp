//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Consumers stop early in a kernel that has two pipelines, and release the stages of both at once.

// UNSUPPORTED: force-tile

#include "../support/stream.h"

constexpr unsigned capacity = 128;
constexpr unsigned items    = 30;

constexpr size_t second_offset = bx::pipeline_layout(2, capacity).shared_bytes();

template <class Pipeline>
TEST_FUNC void load(Pipeline& pipe, const bx::pipeline_memory& memory, unsigned item)
{
  const auto stage = pipe.producer_acquire();
  bx::load_async(pipe.producers(), memory.stage(stage.index()), test::global() + item * capacity, capacity, stage);
  pipe.producer_commit();
}

template <class Pipeline>
TEST_FUNC void check(Pipeline& pipe, const bx::pipeline_memory& memory, unsigned item)
{
  const unsigned rank = pipe.consumers().thread_rank();
  assert(memory.stage(pipe.consumer_wait().index())[rank] == test::source_byte(item * capacity + rank));
  pipe.consumer_release();
}

//! One role fills both pipelines in turn, as for the keys and values of attention.
template <class Group>
TEST_FUNC void side_by_side(const Group& group, int producers, unsigned stop, bool asks)
{
  const bx::pipeline_memory keys(test::shared().bytes, {2, capacity});
  const bx::pipeline_memory values(test::shared().bytes + second_offset, {3, capacity});
  auto key_pipe   = bx::make_bulk_pipeline(group, keys, producers);
  auto value_pipe = bx::make_bulk_pipeline(group, values, producers);
  unsigned n      = 0;
  for (; key_pipe.is_producer() && n < items && (!asks || value_pipe.has_consumers()); ++n)
  {
    test::dawdle(test::noise(stop, n, group.thread_rank()));
    load(key_pipe, keys, 2 * n);
    load(value_pipe, values, 2 * n + 1);
  }
  for (; key_pipe.is_consumer() && n < stop; ++n)
  {
    check(key_pipe, keys, 2 * n);
    check(value_pipe, values, 2 * n + 1);
  }
  test::dawdle(test::noise(stop, group.thread_rank()));
  bx::finish_pipelines(key_pipe, value_pipe);

  if (key_pipe.is_producer())
  {
    assert(n == (asks && stop < items ? stop + 4 : items));
    assert(keys.stage((n - 1) % 2)[0] == test::source_byte((2 * n - 2) * capacity));
    assert(values.stage((n - 1) % 3)[0] == test::source_byte((2 * n - 1) * capacity));
  }
}

//! The consumers of the first pipeline fill the second, and the last role stops.
template <class Group>
TEST_FUNC void chain(const Group& group, int role, unsigned stop)
{
  const bx::pipeline_memory in(test::shared().bytes, {2, capacity});
  const bx::pipeline_memory out(test::shared().bytes + second_offset, {3, capacity});
  auto first  = bx::make_bulk_pipeline(group, in, {0, role}, {role, role});
  auto second = bx::make_bulk_pipeline(group, out, {role, role}, {2 * role, role});
  unsigned n  = 0;
  for (; first.is_producer() && n < items && first.has_consumers(); ++n)
  {
    load(first, in, n);
  }
  for (; first.is_consumer() && n < items && second.has_consumers(); ++n)
  {
    check(first, in, n);
    load(second, out, n);
  }
  for (; second.is_consumer() && n < stop; ++n)
  {
    check(second, out, n);
  }
  bx::finish_pipelines(second, first);
  bx::finish_pipelines(first, second); // It does nothing now.
  assert(!first.is_producer() || n == (stop < items ? stop + 7 : items));
}

struct run
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    test::fill_source(group);
    for (const int role : {1, static_cast<int>(group.size()) / 4})
    {
      for (const unsigned stop : {0u, 1u, 5u, items})
      {
        side_by_side(group, role, stop, false);
        side_by_side(group, role, stop, true);
        chain(group, role, stop);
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
