//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, verify-support
// REQUIRES: pre-sm-90

#include "../support/common.h"

int main(int, char**)
{
  const auto& map = *reinterpret_cast<const bx::tensor_map<int, bx::box<8>>*>(test::global());
  // expected-error {{tensor_maps_need_sm_90_use_load_async_or_store_async_with_rows}}
  bx::load_tile_async(bx::single_thread{}, map.view(test::shared().bytes), map, 0, test::own_barrier());
  return 0;
}
