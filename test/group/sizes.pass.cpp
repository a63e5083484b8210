//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// No size loses its tail: every size from 0 to 300, with guard bytes on both sides.

// UNSUPPORTED: force-tile

#include "../support/fixture.h"
#include "../support/groups.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    const test::fixture<Group> f(group);
    for (size_t size = 0; size <= 300; ++size)
    {
      f.both_ways(0, 0, size);
      f.both_ways(5, 5, size);
      f.both_ways(3, 11, size);
    }
    f.both_ways(0, 0, 16000);
    f.both_ways(9, 9, 16001);

    f.both_ways(0, 16, cuda::aligned_size_t<16>(0));
    f.both_ways(16, 48, cuda::aligned_size_t<16>(4112));
    f.both_ways(32, 0, cuda::aligned_size_t<32>(96));
    f.both_ways(4, 12, cuda::aligned_size_t<4>(100));

    // An empty copy may have null pointers.
    bx::load_async(group, nullptr, nullptr, 0, f.bar);
    bx::barrier_wait(f.bar, f.bar.arrive());
    bx::store_async(group, nullptr, nullptr, 0);
    bx::wait_group<0>(group);
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 64;))
  test::run_on_groups(body{});
  return 0;
}
