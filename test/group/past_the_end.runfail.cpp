//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A range that runs past the block's shared memory, at both levels. It is reported once for a whole grid.

// UNSUPPORTED: nvrtc, no_execute, release, host-only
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
    case 0: // expected-error {{global_to_shared: dst spans 1040 bytes, and so runs 16 past the end of this block's shared memory}}
      bx::cp_async_bulk_global_to_shared(tile, global, 1040, bar);
      break;
    case 1: // expected-error {{cp_async_bulk_shared_to_global: src spans 32 bytes, and so runs 16 past the end}}
      bx::cp_async_bulk_shared_to_global(global, tile + 252, 32);
      break;
    case 2: // expected-error {{load_async: dst spans 1025 bytes, and so runs 1 past the end}}
      bx::load_async(block, tile, global, 1025, bar);
      break;
    case 3: // expected-error {{load_async: dst spans 1028 bytes, and so runs 4 past the end}}
      bx::load_async(block, bx::rows(tile, 3, 57, 100), bx::rows(global, 3, 57), bar);
      break;
    case 4: // expected-error {{reduce_async: src spans 1280 bytes, and so runs 256 past the end}}
      bx::reduce_async(block, bx::rows(global, 5, 64), bx::rows(tile, 5, 64), cuda::std::plus<>{});
      break;
    case 5: // expected-error {{gather_async: dst spans 1280 bytes, and so runs 256 past the end}}
      bx::gather_async(block, bx::rows(tile, 9, 64), bx::rows(global, 1, 64), cuda::std::span<const int>(indices), bar);
      break;
    case 6: // expected-error {{scatter_async: src spans 1280 bytes, and so runs 256 past the end}}
      bx::scatter_async(block, bx::rows(global, 1, 64), bx::rows(tile, 9, 64), cuda::std::span<const int>(indices));
      break;
    default:
      break;
  }
}

void run(int which)
{
  misuse<<<300, 96, 1024>>>(which);
  test::finish();
}

int main([[maybe_unused]] int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(test::which_case(argc));))
  return 0;
}
