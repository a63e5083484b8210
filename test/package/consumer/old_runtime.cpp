//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Passes the runtime's headers off as those of the version CLAIMED.

#include <cuda_runtime_api.h>

#if defined(CLAIMED)
#  undef CUDART_VERSION
#  define CUDART_VERSION CLAIMED
#endif

#include <cuda/barrier_ext>
