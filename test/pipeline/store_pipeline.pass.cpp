//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: force-tile

#include <cuda/std/functional>

#include "store_ring.h"

struct run
{
  template <int Stages, class Group>
  TEST_FUNC static void store(const Group& group, int offset, int count, int size)
  {
    test::byte* const out = test::global() + offset;
    test::store_tiles<Stages>(group, out, count, size, count);
    for (int i = count * size - 1 - static_cast<int>(group.thread_rank()); i >= 0; i -= static_cast<int>(group.size()))
    {
      assert(out[i] == test::source_byte(i + count));
    }
    bx::fence_proxy_async_global();
    group.sync();
  }

  //! Every other stage has no store.
  template <class Group>
  TEST_FUNC static void reduce(const Group& group)
  {
    auto* const sums          = reinterpret_cast<unsigned*>(test::global());
    auto* const tiles         = reinterpret_cast<unsigned*>(test::shared().bytes);
    sums[group.thread_rank()] = 0;
    bx::fence_proxy_async_global();

    auto ring = bx::make_store_pipeline<2>(group);
    for (unsigned n = 0; n < 10; ++n)
    {
      const auto stage          = ring.producer_acquire();
      unsigned* const tile      = tiles + stage.index() * group.size();
      tile[group.thread_rank()] = n + group.thread_rank();
      if (n % 2 == 1)
      {
        bx::reduce_async(stage, bx::rows(sums, 1, group.size()), bx::rows(tile, 1, group.size()), cuda::std::plus<>{});
      }
      ring.producer_commit();
    }
    ring.finish();
    assert(sums[group.thread_rank()] == 25 + 5 * group.thread_rank());
  }

  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    store<1>(group, 0, 15, 4096);
    store<3>(group, 0, 14, 4096);
    store<3>(group, 5, 40, 1002);
    store<3>(group, 0, 1, 64);
    store<3>(group, 0, 0, 64);
    reduce(group);
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 96;))
  test::run_on_groups(run{});
  return 0;
}
