//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Into pinned host memory, stores queue up. A ring that waited for one too few would overwrite a tile that is not read.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include "../support/runtime.h"
#include "store_ring.h"

constexpr int blocks = test::effort(128, 2);
constexpr int count  = test::effort(64, 9);
constexpr int size   = 4096;

template <int Stages>
__global__ void store(test::byte* out)
{
  const unsigned first = blockIdx.x * count * size;
  test::store_tiles<Stages>(cooperative_groups::this_thread_block(), out + first, count, size, first + Stages);
}

void run()
{
  test::byte* out = nullptr;
  test::check(cudaMallocHost(&out, blocks * count * size));
  int stages = 0;
  for (const auto kernel : {store<1>, store<2>, store<3>, store<4>})
  {
    ++stages;
    test::launch({dim3(blocks), 256}, kernel, out);
    test::finish();
    for (int i = 0; i < blocks * count * size; ++i)
    {
      assert(out[i] == test::source_byte(i + stages));
    }
  }
  test::check(cudaFreeHost(out));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
