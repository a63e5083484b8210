//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A 32-bit index times the pitch does not wrap, in a table of over 4 GiB. Only a few of its pages are touched.

// UNSUPPORTED: nvrtc, force-tile

#include <cstdlib>

#include "../support/common.h"

#if defined(__CUDACC__)
#  include "../support/runtime.h"
#endif

constexpr int pitch         = 4096;
constexpr int table_rows    = (1 << 20) + 8;
constexpr size_t table_size = size_t{table_rows} * pitch;

TEST_FUNC void round_trip(test::byte* memory, int width)
{
  // In 32 bits, the last two would land on rows 1 and 7.
  const int data[] = {1, (1 << 19) + 1, (1 << 20) + 1, table_rows - 1};
  const cuda::std::span<const int> indices(data);
  const bx::single_thread self;
  const auto table = bx::rows(memory, table_rows, width, pitch);
  const auto sent  = bx::rows(test::shared().bytes, 4, width);
  const auto back  = bx::rows(test::shared().bytes + 1024, 4, width);

  for (int i = 0; i < 4 * width; ++i)
  {
    sent.data()[i] = test::source_byte(i + width);
  }
  bx::scatter_async(self, table, sent, indices);
  bx::wait_group<0>(self);

  test::barrier& bar = test::own_barrier();
  bx::gather_async(self, back, table, indices, bar);
  bx::barrier_wait(bar, bar.arrive());
  bx::barrier_destroy(self, &bar);

  for (int i = 0; i < 4 * width; ++i)
  {
    assert(memory[static_cast<size_t>(data[i / width]) * pitch + i % width] == test::source_byte(i + width));
    assert(back.data()[i] == test::source_byte(i + width));
  }
  bx::fence_proxy_async();
}

#if defined(__CUDACC__)
__global__ void round_trip_kernel(test::byte* memory, int width)
{
  round_trip(memory, width);
}
#endif

void run(int width)
{
  auto* memory = static_cast<test::byte*>(std::malloc(table_size));
  assert(memory != nullptr);
  round_trip(memory, width);
  std::free(memory);

#if defined(__CUDACC__)
  if (test::has_gpu())
  {
    const test::device_array<test::byte> table(table_size);
    round_trip_kernel<<<1, 1>>>(table.data(), width);
    test::finish();
  }
#endif
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(64); run(50);))
  return 0;
}
