//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Every reduction that a map has, at both levels, with and without a hint, through boxes that overhang.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "../support/reductions.h"
#include "../support/tensor.h"

template <class Map, class Op>
__global__ void reduce(const __grid_constant__ Map map, typename Map::coordinates at, int variant, const void* in)
{
  __shared__ typename Map::storage_type tile;
  const auto block = cooperative_groups::this_thread_block();
  test::write_tile(tile.view(), in);
  if (variant % 2 == 0)
  {
    bx::reduce_tile_async(block, map, at, tile, Op{}, test::hint_of(variant));
  }
  else
  {
    bx::store_batch batch(block);
    if (threadIdx.x == 1)
    {
      bx::cp_reduce_async_bulk_tensor_shared_to_global(map, at, tile, Op{}, test::hint_of(variant));
    }
    batch.commit();
  }
  bx::wait_group_read<0>(block);
}

//! Three blocks reduce into the same box at once.
template <class R, class Box = bx::box<3, 32 / R::size>>
void check(const test::point& extents = {5, 48 / R::size})
{
  using T = typename R::type;
  test::tensor data(R::size, extents);
  const test::point origin(extents.size());
  for (int i = 0; i < test::product(extents); ++i)
  {
    *reinterpret_cast<T*>(data.at(origin, extents, i)) = R::old_value(i);
  }
  data.upload_model();

  auto map              = bx::make_tensor_map<bx::swizzle::bytes_32>(data.view<T, Box::rank()>(), Box{});
  const test::point box = test::box_of(map);
  int variant           = 0;
  for (const test::point& start : data.starts(false))
  {
    std::vector<T> tile(test::product(box));
    for (int i = 0; i < test::product(box); ++i)
    {
      tile[i]             = R::source_value(variant, i);
      auto* const element = reinterpret_cast<T*>(data.at(start, box, i));
      for (int block = 0; element != nullptr && block < 3; ++block)
      {
        *element = R::apply(*element, tile[i]);
      }
    }
    const test::device_array<T> in(tile);
    test::launch(
      {3, 64}, reduce<decltype(map), typename R::op>, map, test::to_array<Box::rank()>(start), variant++, in.data());
    test::finish();
    assert(data.matches_model());
  }
}

template <class... Reductions>
void check_all(test::reductions<Reductions...>)
{
  (check<Reductions>(), ...);
}

void run()
{
  using namespace test;
  check_all(on<cuda::std::plus<>, i32, u32, u64, float, __half, __nv_bfloat16>{});
  check_all(on<cuda::minimum<>, i32, u32, i64, u64, __half, __nv_bfloat16>{});
  check_all(on<cuda::maximum<>, i32, u32, i64, u64, __half, __nv_bfloat16>{});
  check_all(on<cuda::std::bit_and<>, i32, u64>{});
  check_all(on<cuda::std::bit_or<>, i32, u64>{});
  check_all(on<cuda::std::bit_xor<>, i32, u32, u64>{});
  check_all(on<cuda::ptx::op_inc_t, u32>{});
  check_all(on<cuda::ptx::op_dec_t, u32>{});

  using sum = reduction<int, cuda::std::plus<>>;
  ::check<sum, bx::box<8>>({12});
  ::check<sum, bx::box<2, 3, 8>>({3, 4, 12});
  ::check<sum, bx::box<2, 2, 3, 8>>({2, 3, 4, 12});
  ::check<sum, bx::box<2, 2, 2, 3, 8>>({3, 2, 3, 4, 12});
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
