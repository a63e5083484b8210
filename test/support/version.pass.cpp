//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: force-tile, simulator

#include "common.h"

static_assert(CUDA_BARRIER_EXT_VERSION >= 1000000);
static_assert(CUDA_BARRIER_EXT_VERSION / 1000000 == CUDA_BARRIER_EXT_VERSION_MAJOR);
static_assert(CUDA_BARRIER_EXT_VERSION / 1000 % 1000 == CUDA_BARRIER_EXT_VERSION_MINOR);
static_assert(CUDA_BARRIER_EXT_VERSION % 1000 == CUDA_BARRIER_EXT_VERSION_PATCH);

#if defined(__CUDACC__) && !defined(__CUDACC_RTC__)
static_assert(CUDA_BARRIER_EXT_HAS_LAUNCHERS && CUDA_BARRIER_EXT_HAS_MAKE_TENSOR_MAP);
#else
static_assert(!CUDA_BARRIER_EXT_HAS_LAUNCHERS);
#endif

int main(int, char**)
{
  bool hopper    = false;
  bool blackwell = false;
  NV_IF_TARGET(NV_PROVIDES_SM_90, (hopper = true;))
  NV_IF_TARGET(NV_PROVIDES_SM_100, (blackwell = true;))

  assert(CUDA_BARRIER_EXT_HAS_BULK_COPIES == hopper);
  assert(CUDA_BARRIER_EXT_HAS_CLUSTERS == hopper);
  assert(CUDA_BARRIER_EXT_HAS_TILE_COPIES == hopper);
  assert(CUDA_BARRIER_EXT_HAS_GATHER4 == blackwell);
  assert(CUDA_BARRIER_EXT_HAS_MASKED_STORE == blackwell);
#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
  static_assert(CUDA_BARRIER_EXT_HAS_FAST_MULTICAST && !CUDA_BARRIER_EXT_HAS_SCATTER4);
#elif !defined(__CUDA_ARCH__) || __CUDA_ARCH__ < 1000
  static_assert(!CUDA_BARRIER_EXT_HAS_FAST_MULTICAST);
  static_assert(!CUDA_BARRIER_EXT_HAS_SCATTER4);
#endif
  return 0;
}
