//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Alignment is judged by the addresses, not by the size: offsets 0 to 15 on each side.

// UNSUPPORTED: force-tile

#include "../support/fixture.h"
#include "../support/groups.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    const test::fixture<Group> f(group);
    const size_t sizes[] = {1, 15, 16, 31, 64, 257};
    for (int shared = 0; shared < 16; shared += test::effort(1, 3))
    {
      for (int global = 0; global < 16; ++global)
      {
        for (const size_t size : sizes)
        {
          f.both_ways(shared, global, size);
        }
      }
    }
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 33;))
  test::run_on_groups(body{});
  return 0;
}
