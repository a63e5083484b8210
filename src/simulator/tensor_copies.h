//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_TENSOR_COPIES_H
#define BARRIER_EXT_SIMULATOR_TENSOR_COPIES_H

#include <array>
#include <unordered_map>
#include <vector>

#include "clock.h"

namespace bx_simulator
{
//! What a map in global memory held when a block last acquired it, and each thread's first acquire of that.
struct AcquiredMap
{
  std::array<unsigned char, 128> bytes{};
  std::vector<Event> acquires;
};

using AcquiredMaps = std::unordered_map<const void*, AcquiredMap>;
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_TENSOR_COPIES_H
