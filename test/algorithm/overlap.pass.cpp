//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The test for shared bytes is exact: it agrees with marking the bytes, for every small pair of views.

// UNSUPPORTED: nvrtc, force-tile
// runs-on: host

#include <cuda/__barrier_ext/algorithm/dispatch/overlap.h>

#include <vector>

#include "../support/common.h"

using view = bx::rows_view<const unsigned char>;

unsigned long long bytes_of(view rows, const unsigned char* base)
{
  unsigned long long mask = 0;
  for (int row = 0; row < rows.count(); ++row)
  {
    mask |= ((1ull << rows.width()) - 1) << (rows[row] - base);
  }
  return mask;
}

void run()
{
  static const unsigned char memory[64] = {};
  std::vector<view> views;
  for (int offset = 0; offset < 12; ++offset)
  {
    for (int count = 0; count < 6; ++count)
    {
      for (int width = 0; width < 4; ++width)
      {
        for (int stride = 0; stride < 11; ++stride)
        {
          views.push_back(bx::rows(memory + offset, count, width, stride));
        }
      }
    }
  }
  for (const view a : views)
  {
    for (const view b : views)
    {
      assert(bx::__share_bytes(a, b) == ((bytes_of(a, memory) & bytes_of(b, memory)) != 0));
    }
  }

  // Equal pitches take no time for each row.
  assert(!bx::__share_bytes(bx::rows(memory, 1ll << 50, 16, 32), bx::rows(memory + 16, 1ll << 50, 16, 32)));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
