//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Elements that are updated at once by bulk reductions and by the atomics of peeled ends lose no update.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <cooperative_groups.h>

#include "../support/reductions.h"
#include "../support/runtime.h"

constexpr int blocks = test::effort(120, 6);
constexpr int rounds = test::effort(300, 10);
constexpr int bytes  = 64;

// Even blocks cover all four words by one bulk reduction. Odd ones leave out the first and the last element, so their
// outer words are peeled. A block adds 1 and takes it back until its last round, so every sum is exact in bf16.
template <class T>
__global__ void contend(T* sums)
{
  constexpr int width = bytes / sizeof(T);
  alignas(16) __shared__ unsigned char memory[2 * bytes];
  T* const operands = reinterpret_cast<T*>(memory);
  const auto block  = cooperative_groups::this_thread_block();
  for (int i = static_cast<int>(threadIdx.x); i < 2 * width; i += static_cast<int>(blockDim.x))
  {
    operands[i] = T(i < width ? 1 : -1);
  }
  const int margin = static_cast<int>(blockIdx.x % 2);
  for (int round = 0; round <= 2 * rounds; ++round)
  {
    bx::reduce_async(block,
                     bx::rows(sums + margin, 1, width - 2 * margin),
                     bx::rows(operands + round % 2 * width + margin, 1, width - 2 * margin),
                     cuda::std::plus<>{});
    bx::wait_group<0>(block);
  }
}

template <class T>
void check()
{
  constexpr int width = bytes / sizeof(T);
  const test::device_array<T> sums(width);
  test::launch({dim3(blocks), 32}, contend<T>, sums.data());
  test::finish();
  const std::vector<T> result = sums.download();
  for (int i = 0; i < width; ++i)
  {
    assert(static_cast<float>(result[i]) == (i == 0 || i == width - 1 ? blocks / 2 : blocks));
  }
}

void run()
{
  check<test::i32>();
  check<test::u64>();
  check<float>();
  check<double>();
  check<__half>();
  check<__nv_bfloat16>();
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
