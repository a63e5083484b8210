//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Written for `cuda::device::experimental`, with all of its 15 functions. The includer chooses what `cde` is.

__device__ void load(int rank, void* dst, const CUtensorMap* map, const int* c, test::barrier& bar)
{
  switch (rank)
  {
    case 1:
      return cde::cp_async_bulk_tensor_1d_global_to_shared(dst, map, c[0], bar);
    case 2:
      return cde::cp_async_bulk_tensor_2d_global_to_shared(dst, map, c[0], c[1], bar);
    case 3:
      return cde::cp_async_bulk_tensor_3d_global_to_shared(dst, map, c[0], c[1], c[2], bar);
    case 4:
      return cde::cp_async_bulk_tensor_4d_global_to_shared(dst, map, c[0], c[1], c[2], c[3], bar);
    default:
      return cde::cp_async_bulk_tensor_5d_global_to_shared(dst, map, c[0], c[1], c[2], c[3], c[4], bar);
  }
}

__device__ void store(int rank, const CUtensorMap* map, const int* c, const void* src)
{
  switch (rank)
  {
    case 1:
      return cde::cp_async_bulk_tensor_1d_shared_to_global(map, c[0], src);
    case 2:
      return cde::cp_async_bulk_tensor_2d_shared_to_global(map, c[0], c[1], src);
    case 3:
      return cde::cp_async_bulk_tensor_3d_shared_to_global(map, c[0], c[1], c[2], src);
    case 4:
      return cde::cp_async_bulk_tensor_4d_shared_to_global(map, c[0], c[1], c[2], c[3], src);
    default:
      return cde::cp_async_bulk_tensor_5d_shared_to_global(map, c[0], c[1], c[2], c[3], c[4], src);
  }
}

//! The first block loads a tile for the last, which may be itself. That one swaps it with `buffer`.
__global__ void swap_tile(
  const __grid_constant__ CUtensorMap map, int rank, const int* from, const int* to, test::byte* buffer, unsigned size)
{
  const auto cluster      = cooperative_groups::this_cluster();
  const int last          = static_cast<int>(cluster.num_blocks()) - 1;
  test::byte* const tile  = test::shared().bytes;
  test::byte* const other = tile + test::shared_size / 2;
  auto& bar               = reinterpret_cast<test::barrier&>(test::shared().storage[0]);
  init(&bar, 1);
  cde::fence_proxy_async_shared_cta();
  cluster.sync();

  if (blockIdx.x == 0)
  {
    load(rank, cluster.map_shared_rank(tile, last), &map, from, *cluster.map_shared_rank(&bar, last));
  }
  if (static_cast<int>(blockIdx.x) == last)
  {
    cde::cp_async_bulk_global_to_shared(other, buffer, size, bar);
    bar.wait(cuda::device::barrier_arrive_tx(bar, 1, 2 * size));
    cde::cp_async_bulk_shared_to_global(buffer, tile, size);
    store(rank, &map, to, other);
    cde::cp_async_bulk_commit_group();
    cde::cp_async_bulk_wait_group_read<0>();
  }
  cluster.sync();
}
