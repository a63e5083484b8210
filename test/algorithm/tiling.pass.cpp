//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Tiles cover every byte once and fit their limits, also where there are more of them than a grid has blocks.

// UNSUPPORTED: nvrtc, force-tile
// runs-on: host

#include <cuda/__barrier_ext/algorithm/tiling.h>

#include "../support/common.h"

void check_cover(long long rows, long long width)
{
  constexpr unsigned max_rows  = 32;
  constexpr unsigned max_bytes = 1024;
  const bx::__tiling tiles(rows, width, max_rows, max_bytes);

  long long covered = 0;
  for (unsigned i = 0; i < tiles.__count(); ++i)
  {
    const bx::__tile tile = tiles[i];
    assert(tile.__first_row_ * width + tile.__offset_ == covered && tile.__offset_ % 16 == 0);
    assert(tile.__rows_ > 0 && tile.__rows_ <= max_rows && tile.__bytes_ > 0
           && tile.__rows_ * tile.__bytes_ <= max_bytes);
    assert(tile.__offset_ + tile.__bytes_ <= width && (tile.__rows_ == 1 || tile.__bytes_ == width));
    for (unsigned row = 0; row < tile.__rows_; ++row)
    {
      assert(tiles.__row_of(row * tile.__bytes_) == row && tiles.__row_of((row + 1) * tile.__bytes_ - 1) == row);
    }
    covered += static_cast<long long>(tile.__rows_) * tile.__bytes_;
  }
  assert(covered == rows * width);
}

void run()
{
  for (long long width = 1; width < 12000; ++width)
  {
    check_cover(1, width);
    check_cover(67, width);
  }

  const bx::__tiling many(1ll << 40, 8192, 32, 4096);
  assert(many.__count() == 1ull << 41);
  assert(many[many.__count() - 1].__first_row_ == (1ll << 40) - 1 && many[many.__count() - 1].__offset_ == 4096);
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
