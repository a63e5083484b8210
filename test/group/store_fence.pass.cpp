//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A store sees the shared writes of every member, although the caller neither fences nor syncs them.

// UNSUPPORTED: force-tile

#include "../support/groups.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    constexpr unsigned words = 1024;
    auto* tile               = reinterpret_cast<unsigned*>(test::shared().bytes);
    auto* result             = reinterpret_cast<unsigned*>(test::global());
    const unsigned rank      = group.thread_rank();

    for (unsigned round = 1; round <= unsigned{test::effort(5000, 30)}; ++round)
    {
      for (unsigned i = rank; i < words; i += group.size())
      {
        tile[words - 1 - i] = round;
      }
      bx::store_async(group, result, tile, words * sizeof(unsigned));
      bx::wait_group<0>(group);
      for (unsigned i = rank; i < words; i += group.size())
      {
        assert(result[i] == round);
      }
      bx::fence_proxy_async_global();
    }
    group.sync();
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 256;))
  test::run_on_groups(body{});
  return 0;
}
