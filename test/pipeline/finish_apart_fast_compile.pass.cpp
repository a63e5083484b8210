//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// `-Ofc=max` leaves device code unoptimised, as `-G` does, but no macro shows it.

// UNSUPPORTED: nvrtc, force-tile, host-only
// ADDITIONAL_COMPILE_OPTIONS_CUDA: -Ofc=max, --ptxas-options=--suppress-stack-size-warning

#include "finish_apart.pass.cpp" // NOLINT(bugprone-suspicious-include)
