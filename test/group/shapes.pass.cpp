//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// No call hides a collective over threads outside its group: one thread that is not thread 0, an 8-lane tile, warp 1
// alone, scattered lanes, two warps, and blocks that are not whole warps or not 1D. The other threads stay alive.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <cooperative_groups.h>

#include "../support/fixture.h"
#include "../support/runtime.h"

namespace cg = cooperative_groups;

template <class Group>
__device__ __noinline__ void exercise(const Group& group, int* elected)
{
  if (bx::elect_one(group))
  {
    atomicAdd(elected, 1);
  }
  const test::fixture<Group> f(group);
  f.both_ways(0, 0, cuda::aligned_size_t<16>(256));
  f.both_ways(3, 3, 100);
  f.both_ways(1, 6, 100);

  const int indices[] = {5, -1, 0, 3, 9, -1, 2};
  f.by_index({0, 7, 48, 48}, {0, 10, 48, 48}, indices, 7, bx::index_policy::padding(-1), {test::zeroed});
  f.by_index({0, 7, 50, 50}, {0, 10, 50, 50}, indices, 7, bx::index_policy::padding(-1), {test::zeroed});
}

__global__ void whole_block(int* elected)
{
  exercise(cg::this_thread_block(), elected);
}

constexpr int parts = 6;

__global__ void parts_of_a_block(int* elected)
{
  const cg::thread_block block = cg::this_thread_block();
  const unsigned rank          = block.thread_rank();
  const auto eight             = cg::tiled_partition<8>(block);
  const auto warp              = cg::tiled_partition<32>(block);

  if (rank == 37)
  {
    exercise(bx::single_thread{}, elected);
  }
  block.sync();
  if (rank / 8 == 5)
  {
    exercise(eight, elected);
  }
  block.sync();
  if (rank / 32 == 1)
  {
    exercise(warp, elected);
  }
  block.sync();
  const cg::coalesced_group thirds = cg::binary_partition(warp, rank % 3 == 1);
  if (rank / 32 == 2 && rank % 3 == 1)
  {
    exercise(thirds, elected);
  }
  block.sync();
  const cg::thread_group erased = cg::tiled_partition(block, 16);
  if (rank / 16 == 3)
  {
    exercise(erased, elected);
  }
  block.sync();

  __shared__ cg::block_tile_memory<128> scratch;
  const auto pair = cg::tiled_partition<64>(cg::this_thread_block(scratch));
  if (rank / 64 == 1)
  {
    exercise(pair, elected);
  }
  block.sync();
}

void run(void (*kernel)(int*), dim3 threads, int groups)
{
  const test::device_array<int> elected(1);
  test::launch({1, dim3(threads)}, kernel, elected.data());
  test::finish();
  assert(elected.download()[0] == groups);
}

void run_all()
{
  for (const dim3 threads : {dim3(1), dim3(5), dim3(31), dim3(33), dim3(7, 3), dim3(5, 3, 7), dim3(1, 64), dim3(256)})
  {
    run(whole_block, threads, 1);
  }
  run(parts_of_a_block, dim3(128), parts);
  run(parts_of_a_block, dim3(4, 8, 4), parts);
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run_all(); }))
  return 0;
}
