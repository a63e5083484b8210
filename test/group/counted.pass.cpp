//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A group's gather and scatter use only the counted rows of their indices.

#include <cuda/std/array>

#include "../support/common.h"

struct buffers
{
  alignas(16) int table[4][4];
};

#if defined(__CUDACC__) || defined(CUDA_BARRIER_EXT_SIMULATOR)
__device__ buffers on_device;
#endif

TEST_FUNC void check(buffers& global, int (&tile)[4][4], bx::barrier_storage& storage)
{
  const bx::single_thread self;
  for (int i = 0; i < 16; ++i)
  {
    global.table[i / 4][i % 4] = i;
    tile[i / 4][i % 4]         = -1;
  }
  bx::fence_proxy_async();
  const short count  = 2;
  const auto rows    = bx::rows(global.table[0], 4, 4);
  test::barrier& bar = bx::barrier_init(self, storage, 1);
  bx::gather_async(
    self, bx::rows(tile[0], 4, 4), rows, bx::counted(cuda::std::array<int, 4>{3, 1, 99, 99}, &count), bar);
  bx::barrier_wait(bar, bar.arrive());
  assert(tile[0][0] == 12 && tile[1][3] == 7 && tile[2][0] == -1);

  bx::scatter_async(self, rows, bx::rows(tile[0], 4, 4), bx::counted(cuda::std::array<int, 4>{0, 2, 1, 99}, &count));
  bx::wait_group<0>(self);
  assert(global.table[0][0] == 12 && global.table[2][3] == 7 && global.table[1][0] == 4);
}

int main(int, char**)
{
  NV_IF_ELSE_TARGET(
    NV_IS_DEVICE,
    (alignas(16) __shared__ int tile[4][4]; __shared__ bx::barrier_storage storage; check(on_device, tile, storage);),
    (alignas(16) int tile[4][4]; bx::barrier_storage storage; buffers global; check(global, tile, storage);))
  return 0;
}
