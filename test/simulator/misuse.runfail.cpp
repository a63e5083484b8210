//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Kernels that cannot go on, rules of the hardware, and launches that a GPU would refuse.

// REQUIRES: simulator
// runs-on: device

#include "../support/runtime.h"

using map_type = bx::tensor_map<const int, bx::box<4>>;

__global__ void misuse(int which, int* data, map_type* maps)
{
  alignas(128) __shared__ int tile[8];
  __shared__ bx::barrier_storage storage;
  test::barrier& bar = bx::barrier_init(cooperative_groups::this_thread_block(), storage, blockDim.x);
  const bool first   = threadIdx.x == 0;
  switch (which)
  {
    case 0: // expected-error {{in its phase 0, 1 of 64 arrivals are missing}}
      return first ? void() : bar.arrive_and_wait();
    case 1: // expected-error {{in its phase 0, all 64 arrivals came, and 16 expected bytes never did}}
      return bx::barrier_wait(bar, bx::barrier_arrive_tx(bar, first ? 16 : 0));
    case 2: // expected-error {{for a sync of the block, where 1 of 64 threads are missing}}
      return first ? bar.arrive_and_wait() : __syncthreads();
    case 3: // expected-error {{for the lanes 0xffffffff of the warp, where 31 of 32 threads are missing}}
      return first ? __syncwarp() : __syncthreads();
    case 4: // expected-error {{for a change of a word in global memory}}
      while (first && atomicAdd(data, 0) == 0)
      {
        __nanosleep(100);
      }
      return;
    case 5: // expected-error {{__syncwarp: mask is 0x2, which lacks the calling lane, 0}}
      return first ? __syncwarp(2) : void();
    case 6: // expected-error {{this call makes 65 arrivals in a phase that lacks only 64 of its 64}}
      return first ? static_cast<void>(bar.arrive(65)) : void();
    case 7: // expected-error {{this call ends a barrier that thread}}
      bar.arrive_and_wait();
      return first ? bar.~barrier() : void();
    case 8: // expected-error {{the barrier at byte 0 of the shared variable storage was overwritten while it was live}}
      return first ? (storage = {}, static_cast<void>(bar.arrive())) : void();
    case 9: // expected-error {{cp_async_bulk_shared_to_global: size must be a multiple of 16, but is 24}}
      return bx::cp_async_bulk_shared_to_global(data, tile, 24);
    case 10: // expected-error {{this access of 48 bytes from byte 0 of the shared variable tile runs 16 past the end}}
      return cuda::ptx::cp_async_bulk(cuda::ptx::space_global, cuda::ptx::space_shared, data, tile, 48);
    case 11: // expected-error {{map is in global memory, with no fence_tensor_map_acquire in this block}}
      return static_cast<void>(bx::cp_async_bulk_tensor_global_to_shared(maps->view(tile), *maps, {0}, bar));
    case 12: // expected-error {{with no fence_tensor_map_release after the write}}
      if (first)
      {
        maps[1] = maps[0];
        bx::fence_tensor_map_acquire(maps[1], cuda::thread_scope_device);
      }
      return;
    case 13: // expected-error {{__trap: the kernel has trapped}}
      __trap();
    default:
      return;
  }
}

void run(int which)
{
  const test::device_array<int> data(16);
  const auto map = bx::make_tensor_map<map_type>(cuda::std::mdspan<int, bx::box<16>>(data.data()));
  const test::device_array<map_type> maps(std::vector<map_type>(2, map));
  switch (which)
  {
    case 14: // expected-error {{launch: block must hold at most 1024 in all, but is 64 x 32 x 1}}
      return bx::simulator::launch(1, dim3(64, 32), misuse, which, nullptr, nullptr);
    case 15: // expected-error {{launch: grid must be from 1 x 1 x 1 to 2147483647 x 65535 x 65535, but is 0 x 1 x 1}}
      return bx::simulator::launch(0, 1, misuse, which, nullptr, nullptr);
    case 16: // expected-error {{launch: grid must be a multiple of the cluster, 2 x 1 x 1, but is 3 x 1 x 1}}
      return bx::simulator::launch(3, 1, 0, 2, misuse, which, nullptr, nullptr);
    case 17: // expected-error {{launch: shared_bytes must be at most 232448, but is 300000}}
      return bx::simulator::launch(1, 1, 300000, misuse, which, nullptr, nullptr);
    case 18: // expected-error {{a device function was called outside a kernel}}
      return __syncthreads();
    default:
      return bx::simulator::launch(1, 64, misuse, which, data.data(), maps.data());
  }
}

int main(int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(test::which_case(argc));))
  return 0;
}
