//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_PIPELINE_STORE_RING_H
#define TEST_PIPELINE_STORE_RING_H

#include <cuda/std/span>

#include "../support/stream.h"

namespace test
{
//! Writes `count` tiles of `size` bytes through a ring, so that `out[i]` becomes `source_byte(i + seed)`.
template <int Stages, class Group>
TEST_FUNC void store_tiles(const Group& group, byte* out, int count, int size, unsigned seed)
{
  auto ring = bx::make_store_pipeline<Stages>(group);
  static_assert(decltype(ring)::stages() == Stages);
  for (int n = 0; n < count; ++n)
  {
    const auto stage = ring.producer_acquire();
    assert(static_cast<int>(stage.index()) == n % Stages);
    byte* const tile = shared().bytes + stage.index() * (shared_size / 4);
    byte* const dst  = out + n * size;
    dawdle(noise(seed, n, group.thread_rank() / 32));
    for (int i = size - 1 - static_cast<int>(group.thread_rank()); i >= 0; i -= static_cast<int>(group.size()))
    {
      tile[i] = source_byte(n * size + i + seed);
    }

    // A stage is one batch, however many stores it has.
    const int half     = size / 2;
    const int second[] = {1};
    if (n % 3 == 0)
    {
      bx::store_async(stage, dst, tile, size);
    }
    else
    {
      bx::store_async(stage, bx::rows(dst, 1, half), bx::rows(tile, 1, half));
      bx::scatter_async(
        stage, bx::rows(dst, 2, half), bx::rows(tile + half, 1, half), cuda::std::span<const int>(second));
    }
    ring.producer_commit();
  }
}
} // namespace test

#endif // TEST_PIPELINE_STORE_RING_H
