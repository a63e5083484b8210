//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The launchers' bulk kernel really uses bulk copies, with its syncs and waits in order, and no kernel spills.

// RUN: %check_ptx(sm_90, CHECK)
// RUN: %filecheck %s --input-file %t.sm_90.ptx --check-prefix=PLAIN
// RUN: %cuobjdump -sass %t.sm_90.cubin | grep -c UBLKCP
// RUN: %nvcc -arch=sm_90 -Xptxas=--warn-on-spills -cubin %s -o %t.cubin

#include <cuda/barrier_ext>
#include <cuda/std/span>

namespace bx = cuda::barrier_ext;

// Of a scatter's kernels only the bulk one is built, to save time.
// CHECK-LABEL: .entry {{.*}}__rows_kernel{{.*}}__bulk_mover{{.*}}__directionE1
// CHECK:       griddepcontrol.wait
// CHECK:       cp.async.bulk.wait_group.read 0;
// CHECK:       bar.warp.sync
// CHECK:       cp.async.bulk.shared::cta.global
// CHECK:       mbarrier.arrive.shared{{.*}} [[TOKEN:%rd[0-9]+]],
// CHECK:       bar.warp.sync
// CHECK:       st.shared
// CHECK:       bar.warp.sync
// CHECK:       mbarrier.try_wait{{.*}}], [[TOKEN]];
// CHECK:       cp.async.bulk.global.shared::cta
// CHECK:       cp.async.bulk.commit_group;
// CHECK:       cp.async.bulk.wait_group.read 0;
auto* scatter =
  bx::__rows_kernel<bx::__bulk_mover, bx::__row_job<bx::__direction::__scatter, cuda::std::span<const int>>>;

// CHECK-LABEL: .entry {{.*}}__rows_kernel{{.*}}__bulk_mover{{.*}}__directionE0
// CHECK-NOT:   ld.global
// CHECK:       mbarrier.init
// CHECK-NOT:   ld.global
// CHECK:       bar.warp.sync
// CHECK-NOT:   ld.global
// CHECK:       griddepcontrol.wait
// CHECK:       cp.async.bulk.wait_group.read 0;
// CHECK:       st.shared
// CHECK:       bar.warp.sync
// CHECK:       cp.async.bulk.shared::cta.global
// CHECK:       mbarrier.arrive.shared{{.*}} [[TOKEN:%rd[0-9]+]],
// CHECK:       mbarrier.try_wait{{.*}}], [[TOKEN]];
// CHECK:       cp.async.bulk.global.shared::cta
// CHECK:       cp.async.bulk.commit_group;
// CHECK:       cp.async.bulk.wait_group.read 0;

// In the plain kernel, a sync keeps all of a lane's loads ahead of its stores.
// PLAIN-LABEL: .entry {{.*}}__rows_kernel{{.*}}__word_moverILm16E
// PLAIN:       ld.global.v4
// PLAIN-NOT:   st.global
// PLAIN:       ld.global.v4
// PLAIN-NOT:   {{st\.global|\.entry}}
// PLAIN:       bar.warp.sync
// PLAIN-NOT:   ld.global
// PLAIN:       st.global.v4
void gather(cuda::stream_ref stream,
            bx::rows_view<float> dst,
            bx::rows_view<const float> table,
            cuda::std::span<const int> indices)
{
  bx::gather_rows(stream, dst, table, indices);
}
