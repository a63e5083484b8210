//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The calls that feed tensor cores have their steps in order, and at most 5% more instructions than the same steps in
// raw PTX.

// RUN: %check_ptx(sm_90, CHECK)
// RUN: %compare_sass %t.sm_90.cubin --slack=5 | %filecheck %s --check-prefix=COST

// COST-DAG: clipped: {{.*}} free
// COST-DAG: descriptor: {{.*}} free
// COST-DAG: flag_arrive: {{.*}} free
// COST-DAG: flag_signal: {{.*}} free
// COST-DAG: flag_wait: {{.*}} free
// COST-DAG: gathered: {{.*}} free

#include <cuda/barrier_ext_device>
#include <cuda/ptx>
#include <cuda/std/span>

#include <cooperative_groups.h>

namespace bx  = cuda::barrier_ext;
namespace ptx = cuda::ptx;

using map_type  = bx::ragged_map<short, bx::box<128, 64>, bx::swizzle::bytes_128>;
using tile_type = map_type::storage_type;
using barrier   = cuda::barrier<cuda::thread_scope_block>;

__shared__ tile_type tiles[2];
__shared__ uint64_t phase;

__device__ unsigned rank_in_block()
{
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

__device__ unsigned address_of(const void* shared)
{
  return static_cast<unsigned>(__cvta_generic_to_shared(shared));
}

// The indices are read once. Each step is eight copies, which then hold the phase open.
// CHECK-LABEL:   .entry ours_gathered(
// CHECK-COUNT-8: ld.global
// CHECK-NOT:     {{fence|ld.global|st.shared}}
// CHECK-COUNT-8: cp.async.cg.shared.global
// CHECK-NOT:     {{fence|ld.global|st.shared}}
// CHECK:         cp.async.mbarrier.arrive.shared
extern "C" __global__ void ours_gathered(bx::rows_view<const short> table, const int* ids, int count, int steps)
{
  const bx::warpgroup group;
  const bx::resolved_rows<tile_type> rows(group, table, cuda::std::span<const int>(ids, count));
#pragma unroll 1
  for (int step = 0; step < steps; ++step)
  {
    bx::gather_async(group, tiles[step % 2], rows, 64 * step, reinterpret_cast<barrier&>(phase));
  }
}

extern "C" __global__ void peer_gathered(bx::rows_view<const short> table, const int* ids, int count, int steps)
{
  const unsigned rank = rank_in_block() % 128, piece = rank % 8;
  int own[8] = {};
  const short* from[8];
  unsigned missing = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i)
  {
    if (static_cast<int>(rank / 8) + 16 * i < count)
    {
      own[i] = ids[rank / 8 + 16 * i];
    }
  }
#pragma unroll
  for (int i = 0; i < 8; ++i)
  {
    const bool has_index = static_cast<int>(rank / 8) + 16 * i < count;
    if (has_index && static_cast<size_t>(own[i]) >= static_cast<size_t>(table.count()))
    {
      __trap();
    }
    from[i] = table[own[i]] + 8 * piece;
    asm("" : "+l"(from[i]));
    missing |= has_index ? 0 : 1u << i;
  }
#pragma unroll 1
  for (int step = 0; step < steps; ++step)
  {
    const unsigned to    = address_of(&tiles[step % 2]) + rank / 8 * 128 + (piece ^ rank / 8 % 8) * 16;
    const unsigned zeros = 64 * step + 8 * ptrdiff_t{piece} < table.width() ? missing : ~0u;
#pragma unroll
    for (int i = 0; i < 8; ++i)
    {
      asm volatile("{ .reg .pred p; setp.ne.u32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }"
                   :
                   : "r"(to + 2048 * i), "l"(from[i] + 64 * step), "r"(zeros >> i & 1)
                   : "memory");
    }
    asm volatile("cp.async.mbarrier.arrive.shared.b64 [%0];" : : "r"(address_of(&phase)) : "memory");
  }
}

// A range outside the tensor traps, and the copy has two more coordinates.
// CHECK-LABEL: .entry ours_clipped(
// CHECK-DAG:   trap;
// CHECK-DAG:   cp.async.bulk.tensor.4d.global.shared::cta
extern "C" __global__ void
ours_clipped(const __grid_constant__ map_type map, int offset, int length, int row, int column)
{
  bx::cp_async_bulk_tensor_shared_to_global(bx::clip(map, offset, length), {row, column}, tiles[0]);
}

extern "C" __global__ void
peer_clipped(const __grid_constant__ map_type map, int offset, int length, int row, int column)
{
  if (offset < 0 || length < 0 || static_cast<unsigned>(offset + length) > map.__first_extent_)
  {
    __trap();
  }
  const int at[] = {
    column,
    (1 << 30) - length + static_cast<int>(min(static_cast<unsigned>(row), static_cast<unsigned>(length))),
    offset + length,
    1 << 30};
  ptx::cp_async_bulk_tensor(ptx::space_global, ptx::space_shared, &map, at, &tiles[0]);
}

extern "C" __global__ void ours_descriptor(uint64_t* out, unsigned stage)
{
  out[0] = bx::wgmma_descriptor(tiles[stage], 64, 16);
}

extern "C" __global__ void peer_descriptor(uint64_t* out, unsigned stage)
{
  out[0] = uint64_t{1} << 62 | uint64_t{64} << 32
         | ((address_of(&tiles[stage]) >> 4 & 0x3FFF) + (1 << 16) + 64 * 8 + 2);
}

struct warpgroup_in_ptx
{
  unsigned name = 1 + __shfl_sync(~0u, rank_in_block() / 128, 0);
  bool is_first = rank_in_block() % 128 == 0;

  __device__ void sync() const
  {
    asm volatile("barrier.sync %0, 128;" : : "r"(name) : "memory");
  }

  __device__ void finish_stores() const
  {
    ptx::cp_async_bulk_commit_group();
    ptx::cp_async_bulk_wait_group(ptx::n32_t<0>{});
    sync();
  }
};

// Every thread waits in full before the sync and the release.
// CHECK-LABEL: .entry ours_flag_signal(
// CHECK:       cp.async.bulk.commit_group;
// CHECK:       cp.async.bulk.wait_group 0;
// CHECK:       bar.warp.sync
// CHECK:       barrier.sync {{%r[0-9]+}}, 128;
// CHECK:       st.release.gpu
extern "C" __global__ void ours_flag_signal(unsigned* word, unsigned value)
{
  bx::store_flag<>(word).signal(bx::warpgroup(), value);
}

extern "C" __global__ void peer_flag_signal(unsigned* word, unsigned value)
{
  const warpgroup_in_ptx group;
  group.finish_stores();
  if (group.is_first)
  {
    asm volatile("st.release.gpu.global.u32 [%0], %1;" : : "l"(word), "r"(value) : "memory");
  }
}

// CHECK-LABEL: .entry ours_flag_arrive(
// CHECK:       cp.async.bulk.wait_group 0;
// CHECK:       barrier.sync
// CHECK:       .add.release.sys
extern "C" __global__ void ours_flag_arrive(unsigned* word)
{
  bx::store_flag<cuda::thread_scope_system>(word).arrive(bx::warpgroup());
}

extern "C" __global__ void peer_flag_arrive(unsigned* word)
{
  const warpgroup_in_ptx group;
  group.finish_stores();
  if (group.is_first)
  {
    asm volatile("red.release.sys.global.add.u32 [%0], 1;" : : "l"(word) : "memory");
  }
}

// After the acquire come the sync and the fence.
// CHECK-LABEL: .entry ours_flag_wait(
// CHECK:       ld.acquire.gpu
// CHECK:       barrier.sync
// CHECK:       fence.proxy.async.global;
extern "C" __global__ void ours_flag_wait(unsigned* word, unsigned value)
{
  bx::store_flag<>(word).wait(bx::warpgroup(), value);
}

extern "C" __global__ void peer_flag_wait(unsigned* word, unsigned value)
{
  const warpgroup_in_ptx group;
  for (unsigned seen = value - 1; group.is_first && static_cast<int>(seen - value) < 0;)
  {
    asm volatile("ld.acquire.gpu.global.u32 %0, [%1];" : "=r"(seen) : "l"(word) : "memory");
  }
  group.sync();
  ptx::fence_proxy_async(ptx::space_global);
}

// A team that has skipped acquires its turn before it waits for the stage, and then fences. Its next skip releases the
// turn.
// CHECK-LABEL: .entry teams(
// CHECK:       ld.acquire.cta
// CHECK:       mbarrier.try_wait.parity
// CHECK:       fence.proxy.async.shared::cta;
// CHECK:       ld.shared
// CHECK:       atom.add.acq_rel.cta
extern "C" __global__ void teams(short* out, unsigned skipped)
{
  __shared__ bx::bulk_pipeline_state<2> state;
  auto pipe =
    bx::make_bulk_pipeline(cooperative_groups::this_thread_block(), state, {256, 32}, bx::consumer_teams{{0, 256}, 2});
  pipe.consumer_skip(skipped);
  *out = tiles[pipe.consumer_wait().index()](0, 0);
  pipe.consumer_skip(1);
  pipe.consumer_release();
}

// CHECK-LABEL: .entry written(
// CHECK:       cp.async.bulk.wait_group 1;
// CHECK:       {{bar(rier)?\.sync}}
extern "C" __global__ void written()
{
  bx::make_store_pipeline<3>(cooperative_groups::this_thread_block()).wait_written<1>();
}
