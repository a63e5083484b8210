//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// -1, the most negative value, N, N + 1 and all of them at once, on the bulk path and on the peeled one.

// UNSUPPORTED: force-tile

#include "../support/fixture.h"
#include "../support/groups.h"
#include "../support/policy_cases.h"

struct body
{
  template <class Index, class Group>
  TEST_FUNC static void run(const test::fixture<Group>& f)
  {
    const int widths[] = {64, 37};
    for (const int width : widths)
    {
      const test::region tile{0, test::policy_indices, width, width};
      const test::region table{0, test::policy_table_rows, width, width};
      for (int which = 0; which < test::policy_case_count; ++which)
      {
        const auto one = test::make_policy_case<Index>(which);
        f.by_index(tile, table, one.indices, test::policy_indices, one.policy, one.rule);
      }

      // In an empty table every index is bad.
      const Index zeros[2] = {};
      f.by_index(tile, {0, 0, width, width}, zeros, 2, bx::index_policy::zero(), {test::zeroed});
    }
  }

  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    const test::fixture<Group> f(group);
    run<signed char>(f);
    run<int>(f);
    run<unsigned>(f);
    run<long long>(f);
    run<unsigned long long>(f);

    // The low 32 bits of these are good indices.
    const long long wide[] = {(1ll << 32) + 1, 2, -(1ll << 32)};
    f.by_index({0, 3, 16, 16}, {0, 4, 16, 16}, wide, 3, bx::index_policy::skip());
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 40;))
  test::run_on_groups(body{});
  return 0;
}
