//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Every way to divide a group into producers and consumers, with one stage and with many.

// UNSUPPORTED: force-tile

#include "../support/stream.h"

constexpr unsigned capacity = 600;
constexpr unsigned items    = test::effort(50, 5);

struct every_division
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    const auto size                     = static_cast<int>(group.size());
    const auto rank                     = static_cast<int>(group.thread_rank());
    const int warp                      = size >= 64 ? 32 : 1;
    const bx::rank_range divisions[][2] = {
      {{0, size}, {0, size}},
      {{0, 1}, {0, size}},
      {{0, 1}, {warp, size - warp}},
      {{0, warp}, {warp, size - warp}},
      {{size - warp, warp}, {0, size - warp}},
      {{0, 2 * warp}, {warp, 2 * warp}},
      {{1, warp}, {warp + 1, 2 * warp}},
      {{0, size}, {size - 1, 1}},
    };

    test::fill_source(group);
    unsigned seed = 0;
    for (const unsigned stages : {1, 2, 3, 5})
    {
      const bx::pipeline_memory memory(test::shared().bytes, {stages, capacity});
      for (const auto& roles : divisions)
      {
        auto pipe = bx::make_bulk_pipeline(group, memory, roles[0], roles[1]);
        assert(pipe.stages() == stages);
        assert(pipe.is_producer() == (roles[0].first <= rank && rank < roles[0].first + roles[0].count));
        assert(pipe.is_consumer() == (roles[1].first <= rank && rank < roles[1].first + roles[1].count));
        const unsigned checked =
          test::run_stream(pipe, memory, test::global(), test::stream_by_loads{seed += 8, capacity}, items, rank);
        assert(checked == (pipe.is_consumer() ? items : 0));
      }
    }

    const bx::pipeline_memory memory(test::shared().bytes, {2, capacity});
    {
      auto pipe = bx::make_bulk_pipeline(group, memory);
      assert(pipe.producers().size() == group.size() && pipe.consumers().thread_rank() == group.thread_rank());
    }
    auto pipe = bx::make_bulk_pipeline(group, memory, 3);
    assert(pipe.is_producer() == (rank < 3) && pipe.is_consumer() == (rank >= 3));
    assert(rank < 3 || static_cast<int>(pipe.consumers().thread_rank()) == rank - 3);
    pipe.finish();

    // A role is a group that can have a pipeline of its own.
    auto outer = bx::make_bulk_pipeline(group, memory, warp);
    if (outer.is_consumer())
    {
      const bx::pipeline_memory other(test::shared().bytes + test::shared_size / 2, {2, capacity});
      auto inner = bx::make_bulk_pipeline(outer.consumers(), other, warp);
      test::run_stream(inner, other, test::global(), test::stream_by_loads{1, capacity}, items, rank);
    }
  }
};

//! Each group has a pipeline of its own. The group is a temporary, which the pipeline keeps.
template <class Group>
TEST_FUNC void run_alone(Group group, unsigned which)
{
  const bx::pipeline_layout layout(2, 208, 16);
  const bx::pipeline_memory memory(test::shared().bytes + which * layout.shared_bytes(), layout);
  auto pipe = bx::make_bulk_pipeline(Group(group), memory);
  assert(test::run_stream(pipe, memory, test::global(), test::stream_by_loads{8 * which, 208}, items, which) == items);
}

#if defined(__CUDACC__) || defined(CUDA_BARRIER_EXT_SIMULATOR)
__device__ void run_tiles()
{
  // Before sm_80, tiles wider than a warp sync through memory that the kernel provides.
  __shared__ cooperative_groups::block_tile_memory<128> tile_memory;
  const auto block = cooperative_groups::this_thread_block(tile_memory);
  block.sync();
  run_alone(cooperative_groups::tiled_partition<8>(block), block.thread_rank() / 8);
  block.sync();
  run_alone(cooperative_groups::tiled_partition<32>(block), block.thread_rank() / 32);
  block.sync();
  run_alone(cooperative_groups::tiled_partition<64>(block), block.thread_rank() / 64);
  block.sync();
  if (block.thread_rank() == 37)
  {
    run_alone(bx::single_thread{}, 0);
  }
}
#endif

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 128;))
  test::run_on_team(every_division{});
  NV_IF_ELSE_TARGET(NV_IS_DEVICE, (run_tiles();), (run_alone(bx::single_thread{}, 0);))
  return 0;
}
