//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A receipt is zero by default and adds up, and only a load makes one.

// UNSUPPORTED: force-tile

#include <cuda/std/type_traits>

#include "../support/common.h"

static_assert(!cuda::std::is_constructible_v<bx::tx_bytes, int>);
static_assert(!cuda::std::is_constructible_v<bx::tx_bytes, cuda::std::uint32_t>);
static_assert(!cuda::std::is_convertible_v<bx::tx_bytes, cuda::std::ptrdiff_t>);
static_assert(!cuda::std::is_aggregate_v<bx::tx_bytes>);
static_assert(cuda::std::is_trivially_copyable_v<bx::tx_bytes>);
static_assert((bx::tx_bytes{} + bx::tx_bytes{}).count() == 0);

int main(int, char**)
{
  test::barrier& bar = test::own_barrier();
  test::byte* tile   = test::shared().bytes;

  bx::tx_bytes total;
  total += bx::cp_async_bulk_global_to_shared(tile, test::global(), 32, bar);
  total = total + bx::cp_async_bulk_global_to_shared(tile + 32, test::global(), 64, bar);
  assert(total.count() == 96);

  bx::barrier_wait(bar, bx::barrier_arrive_tx(bar, total));
  return 0;
}
