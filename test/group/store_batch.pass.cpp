//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A batch is one sync and one commit however many stores it holds, and the waits count it as one store.

// UNSUPPORTED: force-tile

#include "../support/groups.h"

template <class Group>
struct counting
{
  const Group& group;
  mutable int syncs = 0;

  TEST_FUNC unsigned size() const
  {
    return group.size();
  }

  TEST_FUNC unsigned thread_rank() const
  {
    return group.thread_rank();
  }

  TEST_FUNC void sync() const
  {
    ++syncs;
    group.sync();
  }
};

struct body
{
  static constexpr int size   = 512;
  static constexpr int rounds = 100;

  //! Stores one slot in three parts, of which different members issue different numbers.
  TEST_FUNC static void store_slot(const bx::store_batch& batch, test::byte* dst, const test::byte* src)
  {
    const int in_order[] = {0, 1, 2, 3};
    bx::store_async(batch, dst, src, 128);
    bx::store_async(batch, bx::rows(dst + 128, 4, 32), bx::rows(src + 128, 4, 32));
    bx::scatter_async(
      batch, bx::rows(dst + 256, 4, 64), bx::rows(src + 256, 4, 64), cuda::std::span<const int>(in_order));
  }

  template <class Group>
  TEST_FUNC void operator()(const Group& members) const
  {
    const counting<Group> group{members};
    const int rank = static_cast<int>(group.thread_rank());
    const int step = static_cast<int>(group.size());

    for (int round = 0; round < rounds; ++round)
    {
      test::byte* buffer = test::shared().bytes + round % 2 * size;
      bx::wait_group_read<1>(group);
      for (int i = rank; i < size; i += step)
      {
        buffer[i] = test::source_byte(round * size + i + step);
      }
      auto batch = bx::store_batch(group);
      store_slot(batch, test::global() + round * size, buffer);
      batch.commit();
    }
    assert(group.syncs == 2 * rounds);

    // An empty batch counts too, so this wait covers every store.
    bx::store_batch(group).commit();
    bx::wait_group<1>(group);
    for (int i = rounds * size - 1 - rank; i >= 0; i -= step)
    {
      assert(test::global()[i] == test::source_byte(i + step));
    }

    // A load does not sync, and a barrier's start and end sync once each.
    group.syncs        = 0;
    test::barrier& bar = bx::barrier_init(group, test::shared().storage[0], group.size());
    bx::load_async(group, test::shared().bytes + 4096, test::global(), 100, bar);
    bx::barrier_wait(bar, bar.arrive());
    bx::barrier_destroy(group, &bar);
    assert(group.syncs == 2);
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 64;))
  test::run_on_groups(body{});
  return 0;
}
