//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: verify-support

#include <cuda/std/functional>

#include "../support/common.h"

TEST_FUNC void reduce(float* tile, bx::peer_barrier peer)
{
  // expected-error {{a reduction into a peer takes 32-bit integers, or uint64_t with plus}}
  bx::cp_reduce_async_bulk_shared_to_peer(tile, tile, 16, cuda::std::plus<>{}, peer);
}

int main(int, char**)
{
  return 0;
}
