//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A pointer to a map is named with its call, although the type of the coordinates depends on the map. So is a pointer
// in place of a tensor.

// UNSUPPORTED: nvrtc, verify-support

#include "../support/common.h"

using map_type = bx::tensor_map<int, bx::box<8, 8>>;

TEST_FUNC void use(const map_type& map, map_type::storage_type& tile, test::barrier& bar)
{
  // expected-error {{load_tile_async: map must be one of the library's maps, such as a tensor_map, and not a pointer}}
  bx::load_tile_async(bx::single_thread{}, tile, &map, {0, 0}, bar);

  // expected-error {{cp_async_bulk_prefetch_tensor: map must be one of the library's maps}}
  bx::cp_async_bulk_prefetch_tensor(map.native_handle(), {0, 0});
}

#if CUDA_BARRIER_EXT_HAS_MAKE_TENSOR_MAP
void make(int* data)
{
  // expected-error {{make_tensor_map: tensor must be a cuda::std::mdspan or come from rows(...)}}
  static_cast<void>(bx::make_tensor_map<map_type>(data));
}
#endif

int main(int, char**)
{
  return 0;
}
