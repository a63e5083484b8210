//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A range that runs past the block's shared memory, at both levels. It is reported once for a whole grid.

// UNSUPPORTED: nvrtc, no_execute, force-tile, release, host-only
// runs-on: device

#include <cuda/std/functional>

#include <cooperative_groups.h>

#include "../support/runtime.h"

//! It has 1024 bytes of dynamic shared memory.
__global__ void misuse(int which)
{
  extern __shared__ __align__(16) int tile[];
  __shared__ bx::barrier_storage storage;
  const auto block     = cooperative_groups::this_thread_block();
  test::barrier& bar   = bx::barrier_init(block, storage, block.size());
  auto* const global   = reinterpret_cast<int*>(test::global());
  const int indices[5] = {};
  switch (which)
  {
    case 0: // expected-error {{cp_async_bulk_global_to_shared: dst spans 4096 bytes, and so runs}}
      bx::cp_async_bulk_global_to_shared(tile, global, 4096, bar);
      break;
    case 1: // expected-error {{past the end of this block's shared memory}}
      bx::cp_async_bulk_shared_to_global(global, tile + 1024, 32);
      break;
    case 2: // expected-error {{load_async: dst spans 3001 bytes, and so runs}}
      bx::load_async(block, tile, global, 3001, bar);
      break;
    case 3: // expected-error {{load_async: dst spans 4028 bytes, and so runs}}
      bx::load_async(block, bx::rows(tile, 3, 7, 500), bx::rows(global, 3, 7), bar);
      break;
    case 4: // expected-error {{reduce_async: src spans 4000 bytes, and so runs}}
      bx::reduce_async(block, bx::rows(global, 5, 200), bx::rows(tile, 5, 200), cuda::std::plus<>{});
      break;
    case 5: // expected-error {{gather_async: dst spans 4000 bytes, and so runs}}
      bx::gather_async(
        block, bx::rows(tile, 9, 200), bx::rows(global, 1, 200), cuda::std::span<const int>(indices), bar);
      break;
    case 6: // expected-error {{scatter_async: src spans 4000 bytes, and so runs}}
      bx::scatter_async(block, bx::rows(global, 1, 200), bx::rows(tile, 9, 200), cuda::std::span<const int>(indices));
      break;
    default:
      break;
  }
}

void run(int which)
{
  test::launch({300, 96, 1024}, misuse, which);
  test::finish();
}

int main([[maybe_unused]] int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(test::which_case(argc));))
  return 0;
}
