//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A ring of two buffers, each reused as soon as wait_group_read allows, and read back after wait_group.

// UNSUPPORTED: force-tile

#include "../support/common.h"

int main(int, char**)
{
  constexpr int size   = 512;
  constexpr int rounds = 100;

  for (int round = 0; round < rounds; ++round)
  {
    test::byte* buffer = test::shared().bytes + round % 2 * size;
    bx::cp_async_bulk_wait_group_read<1>();
    for (int i = 0; i < size; ++i)
    {
      buffer[i] = test::source_byte(round * size + i);
    }
    bx::fence_proxy_async_shared_cta();
    bx::cp_async_bulk_shared_to_global(test::global() + round * size, buffer, size);
    bx::cp_async_bulk_commit_group();
  }

  // An empty group counts, so this wait covers every store.
  bx::cp_async_bulk_commit_group();
  bx::cp_async_bulk_wait_group<1>();
  for (int i = rounds * size - 1; i >= 0; --i)
  {
    assert(test::global()[i] == test::source_byte(i));
  }
  return 0;
}
