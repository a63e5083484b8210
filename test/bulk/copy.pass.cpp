//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Level 1 loads and stores. One thread, which is not thread 0, makes the calls while the rest of its warp waits.

// UNSUPPORTED: force-tile

#include "../support/fixture.h"
#include "../support/groups.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    const test::fixture<Group> f(group);
    const bool issues = group.thread_rank() == group.size() - 1;

    const int sizes[] = {0, 16, 32, 48, 1008, 4096, 16000};
    for (const int size : sizes)
    {
      const test::region tile = test::range(16, size);
      const test::region far  = test::range(48, size);

      f.load(tile, far, [&] {
        if (issues)
        {
          bx::barrier_expect_tx(
            f.bar, bx::cp_async_bulk_global_to_shared(f.shared + tile.start(), f.global + far.start(), size, f.bar));
        }
      });

      f.store(far, tile, [&] {
        bx::fence_proxy_async_shared_cta();
        group.sync();
        if (issues)
        {
          bx::cp_async_bulk_shared_to_global(f.global + far.start(), f.shared + tile.start(), size);
          bx::cp_async_bulk_commit_group();
        }
      });
    }
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 38;))
  test::run_on_groups(body{});
  return 0;
}
