//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The limit is for one wait. Three slow ones that together pass it are left alone.

// UNSUPPORTED: nvrtc, force-tile, release
// ADDITIONAL_COMPILE_DEFINITIONS: CUDA_BARRIER_EXT_WAIT_TIMEOUT_MS=2000

#include <cuda/std/chrono>

#include "../support/groups.h"
#include "../support/stream.h"

struct body
{
  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    using clock        = cuda::std::chrono::system_clock;
    test::barrier& bar = bx::barrier_init(group, test::shared().storage[0], group.size());
    for (int round = 1; round <= 3 && group.size() > 1; ++round)
    {
      if (group.thread_rank() == 0)
      {
        for (const auto start = clock::now(); clock::now() - start < cuda::std::chrono::milliseconds(800);)
        {
          test::sleep(1000000);
        }
        test::shared().bytes[round] = test::source_byte(round);
      }
      bx::barrier_wait(bar, bar.arrive());
      assert(test::shared().bytes[round] == test::source_byte(round));
    }
    bx::barrier_destroy(group, &bar);
  }
};

// What the bytes of a stuck barrier say, and bytes that were no barrier.
constexpr bx::__stuck_phase phase(unsigned long long expected, unsigned long long missing, long long excess)
{
  return bx::__stuck_phase((0 - expected) % (1 << 20) << 1 | static_cast<unsigned long long>(excess) % (1 << 21) << 21
                           | (0 - missing) % (1 << 20) << 43);
}
static_assert(phase(256, 56, -8).__is_plausible() && phase(256, 56, -8).__missing_ == 56
              && phase(256, 56, -8).__excess_ == -8);
static_assert(!phase(0, 0, 16).__is_plausible() && !phase(5, 6, 0).__is_plausible()
              && !phase(5, 0, 0).__is_plausible());
static_assert(!bx::__stuck_phase(0).__is_plausible() && !bx::__stuck_phase(~0ull).__is_plausible());
static_assert(!bx::__stuck_phase(0x3F8000003F812344).__is_plausible());

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (cuda_thread_count = 64;))
  test::run_on_groups(body{});
  return 0;
}
