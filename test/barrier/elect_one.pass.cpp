//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Exactly one member is elected, and it is the same one each time. group/shapes.pass.cpp tries more kinds of group.

// UNSUPPORTED: force-tile

#include <cuda/atomic>

#include "../support/groups.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    auto& count = *reinterpret_cast<int*>(test::shared().bytes);
    if (group.thread_rank() == 0)
    {
      count = 0;
    }
    group.sync();

    const bool first = bx::elect_one(group);
    for (int round = 0; round < 10; ++round)
    {
      const bool again = bx::elect_one(group);
      assert(again == first);
      cuda::atomic_ref<int, cuda::thread_scope_block>(count).fetch_add(again ? 1 : 0);
    }
    group.sync();
    assert(count == 10);
    group.sync();
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 100;))
  assert(bx::elect_one(bx::single_thread{}));
  test::run_on_groups(body{});
  return 0;
}
