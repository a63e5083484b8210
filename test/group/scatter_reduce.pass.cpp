//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// scatter_reduce_async: repeated indices accumulate, as a list or n x k, in a batch, and beside padding.

// UNSUPPORTED: nvrtc, force-tile

#include <cuda/std/mdspan>
#include <cuda/std/span>

#include "../support/groups.h"
#include "../support/reductions.h"

namespace cs = cuda::std;

template <class Group>
struct each
{
  const Group& group;

  template <class R>
  TEST_FUNC void operator()(R) const
  {
    const typename R::op op{};
    const int data[]    = {4, 4, -1, 0, 4, 2, 0, -1, 4, 5, 4, 4};
    const auto padding  = bx::index_policy::padding(-1);
    const int pitches[] = {48, 41};
    for (const int pitch : pitches)
    {
      const test::region table{0, 6, 40, pitch};
      const test::region tile{0, 12, 40, 40};
      test::check_reduction<R>(group, table, tile, data, 12, 1, [&](auto dst, auto src) {
        bx::scatter_reduce_async(group, dst, src, cs::span<const int>(data), op, padding);
      });
      test::check_reduction<R>(group, table, tile, data, 12, 3, [&](auto dst, auto src) {
        auto batch = bx::store_batch(group);
        bx::scatter_reduce_async(batch, dst, src, cs::mdspan<const int, cs::dextents<int, 2>>(data, 4, 3), op, padding);
        batch.commit();
      });
      test::check_reduction<R>(group, table, tile, data, 2, 1, [&](auto dst, auto src) {
        bx::scatter_reduce_async(group, dst, src, cs::span<const int>(data, 2), op, bx::cache_hint::evict_last());
      });
    }
  }
};

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    test::for_each_of(test::on<cs::plus<>, float, __nv_bfloat16>{}, each<Group>{group});
    test::for_each_of(test::on<cuda::maximum<>, __half, test::i64>{}, each<Group>{group});
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 40;))
  test::run_on_groups(body{});
  return 0;
}
