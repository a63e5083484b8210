//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_TENSOR_EVERY_TILE_H
#define TEST_TENSOR_EVERY_TILE_H

// Every rank and swizzle for one element type, by value, with boxes that overhang each edge.

#include "../support/tensor.h"

namespace test
{
template <class T, size_t Rank, bx::swizzle Swizzle>
void check_rank_and_swizzle()
{
  constexpr int size = sizeof(T);
  point extents{3, 2, 4, 13, 160 / size};
  point box{2, 2, 2, 11, 0};
  extents.erase(extents.begin(), extents.end() - Rank);
  box.erase(box.begin(), box.end() - Rank);

  // Rows that fill the swizzle's width, and narrower ones, which it pads.
  const int widest = Swizzle == bx::swizzle::none ? 144 : static_cast<int>(Swizzle);
  for (const int row_bytes : {widest, widest - 16, 16})
  {
    box.back() = row_bytes / size;
    tensor data(size, extents);
    check_tiles(
      data, bx::make_tensor_map<Swizzle>(data.view<T, Rank>(), cuda::std::dextents<int, Rank>(to_array<Rank>(box))));
  }
}

template <class T, size_t... Ranks>
void check_ranks()
{
  (check_rank_and_swizzle<T, Ranks, bx::swizzle::none>(), ...);
  (check_rank_and_swizzle<T, Ranks, bx::swizzle::bytes_32>(), ...);
  (check_rank_and_swizzle<T, Ranks, bx::swizzle::bytes_64>(), ...);
  (check_rank_and_swizzle<T, Ranks, bx::swizzle::bytes_128>(), ...);
}
} // namespace test

#endif // TEST_TENSOR_EVERY_TILE_H
