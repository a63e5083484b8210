//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Multicast is the instruction where that is fast. Elsewhere it is a copy for each receiver, and ptxas has no warning.

// RUN: %check_ptx(sm_90, ALL,EACH)
// RUN: %check_ptx(sm_120, ALL,EACH)
// RUN: %check_ptx(sm_90a, ALL,ONE)
// RUN: %check_ptx(sm_100f, ALL,ONE)

#include <cuda/barrier_ext>

#include <cooperative_groups.h>

namespace bx = cuda::barrier_ext;
namespace cg = cooperative_groups;

using aligned = cuda::aligned_size_t<16>;

__shared__ uint4 tile[256];
__shared__ bx::barrier_storage storage;
__shared__ bx::bulk_pipeline_state<1> state;

// ALL-LABEL: .entry by_one(
// EACH:      mapa
// EACH:      cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint
// ONE:       cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster.L2::cache_hint
extern "C" __global__ void by_one(const void* src, bx::cluster_mask mask)
{
  bx::cp_async_bulk_global_to_shared_multicast(
    tile, src, 4096, bx::as_barrier(storage), mask, bx::cache_hint::evict_first());
}

// ALL-LABEL: .entry by_group(
// EACH:      cp.async.bulk.shared::cta.global
// ONE:       cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster [
extern "C" __global__ void by_group(const void* src, bx::cluster_mask mask)
{
  bx::multicast_async(cg::this_thread_block(), tile, src, aligned(4096), bx::as_barrier(storage), mask);
}

// ALL-LABEL: .entry to_peer(
// ALL:       mbarrier.init
// ALL:       fence.proxy.async.shared::cta;
// ALL:       barrier.cluster.arrive;
// ALL:       barrier.cluster.wait;
// ALL:       fence.proxy.async.shared::cta;
// ALL:       {{bar(rier)?\.sync}}
// ALL:       mbarrier.expect_tx.relaxed.cluster.shared::cluster
// ALL:       cp.async.bulk.shared::cluster.shared::cta
// ALL:       fence.proxy.async.shared::cta;
// ALL:       {{bar(rier)?\.sync}}
// ALL:       mbarrier.arrive.release.cluster.shared::cluster
// ALL:       mbarrier.try_wait.parity.acquire.cluster
// ALL:       barrier.cluster.arrive;
// ALL:       barrier.cluster.wait;
extern "C" __global__ void to_peer(int rank)
{
  const auto block = cg::this_thread_block();
  auto& bar        = bx::barrier_init_cluster(block, storage, 1);
  const bx::cluster_exit_guard guard;
  bx::copy_to_peer_async(block, tile, tile + 128, aligned(2048), bx::peer_barrier(bar, rank));
  bx::barrier_arrive(block, bx::peer_barrier(bar, rank));
  bx::barrier_wait_parity_cluster(bar, false);
}

// A stage goes between blocks with fences that are restricted to shared memory.
// ALL-LABEL: .entry trip(
// ALL:       mbarrier.init
// ALL:       barrier.cluster.wait;
// ALL:       mbarrier.try_wait.parity.relaxed.cluster
// ALL:       fence.acquire.sync_restrict::shared::cluster.cluster;
// ALL:       fence.proxy.async.shared::cta;
// ALL:       fence.release.sync_restrict::shared::cta.cluster;
// ALL:       mbarrier.arrive.relaxed.cluster.shared::cluster
// ALL:       barrier.cluster.wait;
// ALL:       mbarrier.inval
extern "C" __global__ void trip()
{
  auto pipe = bx::make_bulk_pipeline<bx::pipeline_scope::cluster>(cg::this_thread_block(), state, {0, 32}, {32, 32});
  if (pipe.is_consumer())
  {
    pipe.consumer_wait();
    pipe.consumer_release();
  }
}
