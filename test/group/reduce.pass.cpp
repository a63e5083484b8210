//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// reduce_async for the whole table: aligned rows, rows with ends to peel, and sides that are aligned differently.

// UNSUPPORTED: nvrtc, force-tile

#include "../support/groups.h"
#include "../support/reductions.h"

template <class Group>
struct each
{
  const Group& group;

  template <class R>
  TEST_FUNC void operator()(R) const
  {
    const int in_order[] = {0, 1, 2};
    const struct
    {
      test::region to, from;
    } cases[] = {
      {{0, 3, 64, 64}, {0, 3, 64, 64}},
      {{8, 3, 40, 56}, {0, 3, 40, 48}},
      {{1, 3, 70, 80}, {1, 3, 70, 72}},
      {{1, 3, 37, 41}, {0, 3, 37, 37}},
      {{2, 3, 36, 38}, {4, 3, 36, 36}},
      {{3, 3, 1, 2}, {0, 3, 1, 1}},
      {{0, 0, 8, 8}, {0, 0, 8, 8}},
    };
    for (const auto& c : cases)
    {
      test::check_reduction<R>(group, c.to, c.from, in_order, c.to.count, 1, [&](auto dst, auto src) {
        bx::reduce_async(group, dst, src, typename R::op{});
      });
    }
  }
};

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    test::for_each_integer_reduction(each<Group>{group});
    test::for_each_floating_reduction(each<Group>{group});
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 40;))
  test::run_on_groups(body{});
  return 0;
}
