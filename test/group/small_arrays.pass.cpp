//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Host arrays that are smaller than a 16-byte word are copied with no warning from GCC's bounds analysis.

// UNSUPPORTED: nvrtc
// runs-on: host

#include "../support/common.h"

// GCC sees the sizes of the arrays only where it has inlined the call.
#if defined(__GNUC__)
#  define INLINE_ALL_CALLS __attribute__((flatten))
#else
#  define INLINE_ALL_CALLS
#endif

template <class T>
INLINE_ALL_CALLS void check_loads(const int* indices)
{
  const bx::single_thread group;
  const T table[2] = {10, 11};
  T loaded[2]      = {};
  T gathered[2]    = {};
  auto& bar        = bx::barrier_init(group, test::shared().storage[0], 1);
  bx::load_async(group, loaded, table, sizeof(table), bar);
  bx::gather_async(group, bx::rows(gathered, 2, 1), bx::rows(table, 2, 1), cuda::std::span<const int>(indices, 2), bar);
  bx::barrier_wait(bar, bar.arrive());
  bx::barrier_destroy(group, &bar);
  assert(loaded[0] == 10 && loaded[1] == 11 && gathered[0] == 11 && gathered[1] == 10);
}

template <class T>
INLINE_ALL_CALLS void check_stores(const int* indices)
{
  const bx::single_thread group;
  const T src[2] = {10, 11};
  T stored[2]    = {};
  T scattered[2] = {};
  bx::store_async(group, stored, src, sizeof(src));
  bx::scatter_async(group, bx::rows(scattered, 2, 1), bx::rows(src, 2, 1), cuda::std::span<const int>(indices, 2));
  bx::wait_group<0>(group);
  assert(stored[0] == 10 && stored[1] == 11 && scattered[0] == 11 && scattered[1] == 10);
}

void run()
{
  const int indices[2] = {1, 0};
  check_loads<char>(indices);
  check_loads<int>(indices);
  check_stores<char>(indices);
  check_stores<int>(indices);
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
