//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The manual's formula for the part of a tile that one gather4 fills holds for rows that are narrower than the swizzle.

// UNSUPPORTED: nvrtc
// runs-on: host

#include "../support/common.h"

template <bx::swizzle Swizzle, size_t Width>
void check_parts()
{
  bx::tile_storage<short, bx::box<16, Width>, Swizzle> tile{};
  for (int k = 0; k < 4; ++k)
  {
    const auto part = bx::make_tile_view<Swizzle>(tile.data() + 4 * k * tile.view().stride(0), bx::box<4, Width>{});
    for (int i = 0; i < 4 * int{Width}; ++i)
    {
      assert(&part(i % 4, i / 4) == &tile(4 * k + i % 4, i / 4));
    }
  }
}

void run()
{
  check_parts<bx::swizzle::bytes_128, 64>();
  check_parts<bx::swizzle::bytes_128, 24>();
  check_parts<bx::swizzle::bytes_64, 8>();
  check_parts<bx::swizzle::bytes_32, 8>();
  check_parts<bx::swizzle::none, 16>();
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
