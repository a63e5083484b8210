//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A tile reaches the blocks of the mask and no others, at both levels and for both kinds of map.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "../support/cluster.h"
#include "../support/tensor.h"

constexpr unsigned blocks = 4;

//! At level 1 the first block sends, whether or not it receives. The last block comes late.
template <class Map>
__global__ void multicast(
  const __grid_constant__ Map map, typename Map::coordinates at, bx::cluster_mask mask, int variant, test::byte* out)
{
  const auto block       = cooperative_groups::this_thread_block();
  const bool receives    = mask.contains(test::own_rank());
  test::byte* const room = test::guarded_room(variant);
  const auto tile        = map.view(room);
  test::barrier& bar     = bx::barrier_init_cluster(block, test::shared().storage[0], block.size());
  test::sleep(test::own_rank() + 1 == blocks ? 5000 : 0);

  if (variant % 2 == 0 && receives)
  {
    bx::multicast_tile_async(block, tile, map, at, bar, mask, test::hint_of(variant));
  }
  if (variant % 2 == 1 && threadIdx.x == 5)
  {
    if (test::own_rank() == 0)
    {
      const bx::tx_bytes receipt =
        bx::cp_async_bulk_tensor_global_to_shared_multicast(tile, map, at, bar, mask, test::hint_of(variant));
      assert(receipt.count() == map.transfer_bytes());
    }
    bx::barrier_expect_tx(bar, receives ? static_cast<ptrdiff_t>(map.transfer_bytes()) : 0);
  }
  bx::barrier_wait_cluster(bar, bar.arrive());
  bx::barrier_destroy_cluster(block, &bar);
  test::check_guards(room, receives ? test::touched_bytes(map) : 0);
  if (receives)
  {
    test::read_tile(tile, out + test::own_rank() * map.transfer_bytes());
  }
}

template <class Map>
void check(const Map& map, typename Map::coordinates at, const test::bytes& tile)
{
  for (const unsigned bits : {0b1111u, 0b0110u, 0b1011u, 0b1000u})
  {
    const bx::cluster_mask mask(bits);
    test::bytes expected(blocks * tile.size());
    for (unsigned rank = 0; rank < blocks; ++rank)
    {
      std::memcpy(&expected[rank * tile.size()], tile.data(), mask.contains(rank) ? tile.size() : 0);
    }
    for (int variant = 0; variant < 4; ++variant)
    {
      const test::device_array<test::byte> out(expected.size());
      test::run_clusters(multicast<Map>, 1, blocks, 64, map, at, mask, variant, out.data());
      assert(out.download() == expected);
    }
  }
}

template <class Box>
void check_rank(const test::point& extents)
{
  test::tensor data(4, extents);
  const auto map                  = bx::make_tensor_map<bx::swizzle::bytes_64>(data.view<int, Box::rank()>(), Box{});
  std::vector<test::point> starts = data.starts(true);
  starts.resize(test::effort(static_cast<int>(starts.size()), 1));
  for (const test::point& start : starts)
  {
    check(map, test::to_array<Box::rank()>(start), data.tile(start, test::box_of(map)));
  }
}

void run()
{
  check_rank<bx::box<16>>({20});
  check_rank<bx::box<9, 16>>({12, 20});
  check_rank<bx::box<2, 3, 12>>({3, 4, 20});
  check_rank<bx::box<2, 2, 3, 16>>({2, 3, 4, 20});
  check_rank<bx::box<2, 2, 2, 3, 16>>({3, 2, 3, 4, 20});

  // Six positions from the start of a row, one row down and two pixels on.
  test::tensor images(4, {2, 5, 9, 8});
  check(bx::make_im2col_map(images.view<int, 4>(), bx::box<6, 8>{}, {}),
        {{1, 2, 0, 0}, {1, 2}},
        images.tile({1, 3, 2, 0}, {1, 1, 6, 8}));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
