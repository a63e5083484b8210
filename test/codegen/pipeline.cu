//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The fences, syncs and arrivals of the pipelines, in their order. The hardware often hides the race when one is missing.

// RUN: %check_ptx(sm_80, ALL,SM80)
// RUN: %check_ptx(sm_90, ALL,SM90)

#include <cuda/barrier_ext>

#include <cooperative_groups.h>

namespace bx = cuda::barrier_ext;
namespace cg = cooperative_groups;

using aligned = cuda::aligned_size_t<16>;

__shared__ uint4 tiles[3][64];
__shared__ bx::bulk_pipeline_state<3> state;

// ALL-LABEL: .entry lifetime(
// SM90:      fence.proxy.async.shared::cta;
// ALL:       {{bar(rier)?\.sync}}
// ALL:       mbarrier.init
// ALL:       {{bar(rier)?\.sync}}
// ALL:       mbarrier.{{try|test}}_wait.parity
// ALL:       {{bar(rier)?\.sync}}
// ALL:       mbarrier.inval
// SM90:      fence.proxy.async.shared::cta;
// ALL:       {{bar(rier)?\.sync}}
extern "C" __global__ void lifetime()
{
  const auto pipe = bx::make_bulk_pipeline(cg::this_thread_block(), state);
}

// A release build keeps no marks, and a warp arrives once.
// ALL-LABEL: .entry trip(
// ALL-NOT:   {{atom|trap|call|local}}
// ALL:       mbarrier.{{try|test}}_wait.parity
// SM90:      cp.async.bulk.shared::cta.global
// SM80:      cp.async.mbarrier.arrive.shared
// ALL:       bar.warp.sync
// ALL:       mbarrier.arrive.shared
// ALL:       mbarrier.{{try|test}}_wait.parity
// ALL:       ld.shared
// SM90:      fence.proxy.async.shared::cta;
// ALL:       bar.warp.sync
// ALL:       mbarrier.arrive.shared
// ALL-NOT:   {{atom|trap|call|local}}
// ALL:       ret;
extern "C" __global__ void trip(unsigned* out, const void* src)
{
  auto pipe = bx::make_bulk_pipeline(cg::tiled_partition<32>(cg::this_thread_block()), state);
  bx::load_async(pipe.producers(), tiles[0], src, aligned(512), pipe.producer_acquire());
  pipe.producer_commit();
  *out = tiles[pipe.consumer_wait().index()][threadIdx.x].x;
  pipe.consumer_release();
}

// Two stores share one fence, one sync and one commit, and the wait leaves the two other stages in flight.
// ALL-LABEL: .entry stores(
// SM90:      cp.async.bulk.wait_group.read 2;
// ALL:       {{bar(rier)?\.sync}}
// ALL:       st.shared
// SM90:      fence.proxy.async.shared::cta;
// ALL:       {{bar(rier)?\.sync}}
// SM90:      cp.async.bulk.global.shared::cta
// SM90-NOT:  {{bar(rier)?\.sync|fence|commit_group}}
// SM90:      cp.async.bulk.global.shared::cta
// SM90:      cp.async.bulk.commit_group;
// SM90:      cp.async.bulk.wait_group 0;
// ALL:       {{bar(rier)?\.sync}}
extern "C" __global__ void stores(void* first, void* second)
{
  auto ring                           = bx::make_store_pipeline<3>(cg::this_thread_block());
  const auto stage                    = ring.producer_acquire();
  tiles[stage.index()][threadIdx.x].x = 1;
  bx::store_async(stage, first, tiles[stage.index()], aligned(512));
  bx::store_async(stage, second, tiles[stage.index()], aligned(512));
  ring.producer_commit();
}
