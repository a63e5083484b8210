//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A call that the types show to be wrong fails to compile, and says why.

// UNSUPPORTED: verify-support, host-only

#include <cuda/std/functional>

#include "../support/common.h"

namespace cs = cuda::std;

template <class T>
using map_of = bx::tensor_map<T, bx::box<8, 8>>;

__device__ void calls(const map_of<const int>& constant, const map_of<double>& doubles, const map_of<long long>& longs)
{
  const bx::single_thread self;
  void* const room    = test::shared().bytes;
  const auto swizzled = bx::make_tile_view<bx::swizzle::bytes_32>(static_cast<int*>(room), bx::box<8, 8>{});

  // expected-error {{a tile is a tile_storage or tile_view with the map's element type, box, swizzle}}
  bx::load_tile_async(self, swizzled, constant, {0, 0}, test::own_barrier());
  // expected-error {{a store needs a tensor_map whose element type is not const}}
  bx::store_tile_async(self, constant, {0, 0}, constant.view(room));
  // expected-error {{a tensor map cannot add double}}
  bx::reduce_tile_async(self, doubles, {0, 0}, doubles.view(room), cs::plus<>{});
  // expected-error {{take no map of int64_t}}
  bx::reduce_tile_async(self, longs, {0, 0}, longs.view(room), cs::bit_or<>{});
  // expected-error {{gather4 and scatter4 need a row-major tensor_map whose box is box<1, Width>}}
  bx::cp_async_bulk_tensor_scatter4(longs, {0, 1, 2, 3}, 0, longs.view(room));
  // expected-error {{an mdspan of rows must access plain memory through a pointer}}
  bx::store_async(self, bx::rows(static_cast<int*>(room), 8, 8), swizzled);
}

__device__ void untyped_into_stage(const CUtensorMap* map, bx::bulk_pipeline<>& pipe)
{
  // expected-error {{a CUtensorMap does not tell a stage its bytes}}
  bx::cp_async_bulk_tensor_1d_global_to_shared(test::shared().bytes, map, 0, pipe.producer_acquire());
}

void makers(cs::mdspan<const int, cs::dextents<int, 2>> constant, cs::mdspan<int, cs::dextents<int, 3>> cube)
{
  // expected-error {{the tensor must have the map's element type, and be const only if that is}}
  static_cast<void>(bx::make_tensor_map<map_of<int>>(constant));
  // expected-error {{the tensor must have the rank of the map}}
  static_cast<void>(bx::make_tensor_map(cube, bx::box<8, 8>{}));
}

int main(int, char**)
{
  return 0;
}
