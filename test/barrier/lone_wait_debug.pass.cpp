//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// One lane waits alone, and then the group ends its barrier and starts another. Under -G the lane stays apart from its
// warp, and the two syncs must still hold and release every thread.

// UNSUPPORTED: nvrtc, force-tile, host-only
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -G, --ptxas-options=--suppress-stack-size-warning
// runs-on: device

#include "../support/groups.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    constexpr unsigned size = 1024;
    test::byte* const tile  = test::shared().bytes;
    for (unsigned i = group.thread_rank(); i < size; i += group.size())
    {
      test::global()[i] = test::source_byte(i);
    }
    bx::fence_proxy_async_global();

    test::barrier& bar = bx::barrier_init(group, test::shared().storage[0], 1);
    if (bx::elect_one(group))
    {
      bx::barrier_wait(bar,
                       bx::barrier_arrive_tx(bar, bx::cp_async_bulk_global_to_shared(tile, test::global(), size, bar)));
    }
    bx::barrier_destroy(group, &bar);

    bx::barrier_init(group, test::shared().storage[0], group.size());
    bx::barrier_wait(bar, bar.arrive());
    assert(tile[group.thread_rank()] == test::source_byte(group.thread_rank()));
    bx::barrier_destroy(group, &bar);
  }
};

TEST_DEVICE_FUNC void run_on_block_and_warpgroup()
{
  test::run_on_groups(body{});
  if (threadIdx.x < bx::warpgroup::size())
  {
    body{}(bx::warpgroup());
  }
}

int main(int, char**)
{
  NV_IF_ELSE_TARGET(NV_IS_HOST, (cuda_thread_count = 208;), (run_on_block_and_warpgroup();))
  return 0;
}
