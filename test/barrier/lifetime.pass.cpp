//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// barrier_storage, barrier_init, as_barrier and barrier_destroy.

// UNSUPPORTED: force-tile

#include <cuda/std/type_traits>

#include "../support/groups.h"

static_assert(sizeof(bx::barrier_storage) == 8 && alignof(bx::barrier_storage) == 8);
static_assert(cuda::std::is_trivially_default_constructible_v<bx::barrier_storage>);
static_assert(cuda::std::is_trivially_copyable_v<bx::barrier_storage>);

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    bx::barrier_storage* storage = test::shared().storage;

    // The storage is used again at once, with other counts. There may be more barriers than members.
    for (int round = 1; round <= 4; ++round)
    {
      test::barrier* bars = bx::barrier_init(group, storage, 8, round * group.size());
      for (int i = 0; i < 8; ++i)
      {
        assert(&bx::as_barrier(storage[i]) == bars + i);
        assert(&bx::as_barrier(reinterpret_cast<cuda::std::uint64_t&>(storage[i])) == bars + i);
        assert(!bx::barrier_try_wait_parity(bars[i], false));
        bx::barrier_wait(bars[i], bars[i].arrive(round));
      }
      bx::barrier_destroy(group, bars, 8);
    }

    // After a sync the bytes are data, which the barrier beside them leaves alone.
    group.sync();
    auto* data = reinterpret_cast<test::byte*>(storage + 1);
    if (group.thread_rank() == group.size() - 1)
    {
      *data = 42;
    }
    test::barrier& bar = bx::barrier_init(group, storage[0], group.size());
    bar.arrive_and_wait();
    bx::barrier_destroy(group, &bar);
    assert(*data == 42);
    group.sync();
  }
};

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 70;))
  test::run_on_groups(body{});
  return 0;
}
