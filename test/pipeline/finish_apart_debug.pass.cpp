//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Under -G a warp is joined before each sync, and here its lanes come to that from different places in the code.

// UNSUPPORTED: nvrtc, force-tile, host-only
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -G, --ptxas-options=--suppress-stack-size-warning

#include "finish_apart.pass.cpp" // NOLINT(bugprone-suspicious-include)
