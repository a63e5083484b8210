//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_DEVICE_LIMITS_H
#define BARRIER_EXT_SIMULATOR_DEVICE_LIMITS_H

// The simulated device is an H100.

#include <cstddef>

namespace bx_simulator
{
inline constexpr std::size_t multiprocessors = 132;

//! Of one block.
inline constexpr std::size_t most_shared_bytes = std::size_t{227} * 1024;
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_DEVICE_LIMITS_H
