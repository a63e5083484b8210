//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, verify-support
// REQUIRES: pre-sm-100

#include "../support/common.h"

int main(int, char**)
{
  const auto& map = *reinterpret_cast<const bx::tensor_map<int, bx::box<1, 8>>*>(test::global());
  auto& tile      = *reinterpret_cast<bx::tile_storage<int, bx::box<4, 8>>*>(test::shared().bytes);
  // expected-error {{gather4_needs_sm_100_use_gather_async}}
  bx::cp_async_bulk_tensor_gather4(tile, map, {3, 1, 4, 1}, 0, test::own_barrier());
  // expected-error {{scatter4_needs_gencode_arch_compute_100a_code_sm_100a_or_use_scatter_async}}
  bx::cp_async_bulk_tensor_scatter4(map, {2, 7, 1, 8}, 0, tile);
  // expected-error {{byte_masks_need_sm_100_use_store_async_with_rows}}
  bx::cp_async_bulk_shared_to_global_masked(test::global(), test::shared().bytes, 16, 0x00ff);
  return 0;
}
