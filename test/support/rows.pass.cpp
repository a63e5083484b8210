//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// rows() and rows_view.

// UNSUPPORTED: force-tile

#include <cuda/std/type_traits>

#include "common.h"

using cuda::std::is_convertible_v;

static_assert(cuda::std::is_trivially_copyable_v<bx::rows_view<float, 16>>);

// A conversion may add const and weaken the promise, and do nothing else.
static_assert(is_convertible_v<bx::rows_view<float, 16>, bx::rows_view<const float, 4>>);
static_assert(!is_convertible_v<bx::rows_view<const float>, bx::rows_view<float>>);
static_assert(!is_convertible_v<bx::rows_view<float>, bx::rows_view<float, 16>>);
static_assert(!is_convertible_v<bx::rows_view<float>, bx::rows_view<int>>);

int main(int, char**)
{
  alignas(16) float data[24] = {};

  const auto dense = bx::rows(data, 3, 8);
  static_assert(cuda::std::is_same_v<decltype(dense), const bx::rows_view<float, 1>>);
  assert(dense.data() == data && dense.count() == 3 && dense.width() == 8 && dense.stride() == 8);
  assert(dense[2] == data + 16 && !dense.empty());

  const auto pitched = bx::rows<16>(data, 2u, size_t{4}, 12ll);
  static_assert(decltype(pitched)::alignment == 16);
  const bx::rows_view<const float> weakened = pitched;
  assert(weakened.count() == 2 && weakened.width() == 4 && weakened[1] == data + 12);

  assert(bx::rows(data, 5, 4, 0)[4] == data);
  assert(bx::rows(data, 0, 4).empty() && bx::rows(data, 4, 0).empty() && bx::rows_view<int>{}.empty());
  return 0;
}
