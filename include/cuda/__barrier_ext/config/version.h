//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_CONFIG_VERSION_H
#define _CUDA___BARRIER_EXT_CONFIG_VERSION_H

// The version, and the feature-test macros. The build system reads the version from here.

#include <cuda/__barrier_ext/config/macros.h>

#define CUDA_BARRIER_EXT_VERSION_MAJOR 1
#define CUDA_BARRIER_EXT_VERSION_MINOR 1
#define CUDA_BARRIER_EXT_VERSION_PATCH 0

//! @brief The version as one number, MMMmmmppp, as `CCCL_VERSION` is.
#define CUDA_BARRIER_EXT_VERSION \
  (CUDA_BARRIER_EXT_VERSION_MAJOR * 1000000 + CUDA_BARRIER_EXT_VERSION_MINOR * 1000 + CUDA_BARRIER_EXT_VERSION_PATCH)

// Each feature-test macro is 1 or 0. These two are alike in all compiler passes over a file.

//! @brief Whether `gather_rows` and the other launchers can be called. They need a CUDA compiler other than NVRTC.
#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()
#  define CUDA_BARRIER_EXT_HAS_LAUNCHERS 1
#else
#  define CUDA_BARRIER_EXT_HAS_LAUNCHERS 0
#endif

//! @brief Whether `make_tensor_map` and `make_im2col_map` are declared. They need a host, and the runtime's headers.
#define CUDA_BARRIER_EXT_HAS_MAKE_TENSOR_MAP _BARRIER_EXT_HAS_RUNTIME()

// The others tell of the target of the current pass, as `__CUDA_ARCH__` does, and are 0 in the host's. Test them only
// inside a function's body.

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
//! @brief Whether copies are bulk instructions, and barriers take integer byte counts.
#  define CUDA_BARRIER_EXT_HAS_BULK_COPIES 1
//! @brief Whether the cluster calls build.
#  define CUDA_BARRIER_EXT_HAS_CLUSTERS 1
//! @brief Whether copies through a tensor map build.
#  define CUDA_BARRIER_EXT_HAS_TILE_COPIES 1
#else
#  define CUDA_BARRIER_EXT_HAS_BULK_COPIES 0
#  define CUDA_BARRIER_EXT_HAS_CLUSTERS    0
#  define CUDA_BARRIER_EXT_HAS_TILE_COPIES 0
#endif

//! @brief Whether a multicast is one instruction. Elsewhere the calls build too, and make a copy for each receiver.
#if _BARRIER_EXT_HAS_MULTICAST()
#  define CUDA_BARRIER_EXT_HAS_FAST_MULTICAST 1
#else
#  define CUDA_BARRIER_EXT_HAS_FAST_MULTICAST 0
#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000
//! @brief Whether the gather4 calls build.
#  define CUDA_BARRIER_EXT_HAS_GATHER4 1
//! @brief Whether `cp_async_bulk_shared_to_global_masked` builds.
#  define CUDA_BARRIER_EXT_HAS_MASKED_STORE 1
#else
#  define CUDA_BARRIER_EXT_HAS_GATHER4      0
#  define CUDA_BARRIER_EXT_HAS_MASKED_STORE 0
#endif

//! @brief Whether the scatter4 calls build.
#if _BARRIER_EXT_HAS_SCATTER4()
#  define CUDA_BARRIER_EXT_HAS_SCATTER4 1
#else
#  define CUDA_BARRIER_EXT_HAS_SCATTER4 0
#endif

#endif // _CUDA___BARRIER_EXT_CONFIG_VERSION_H
