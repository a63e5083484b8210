//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_STUCK_H
#define BARRIER_EXT_SIMULATOR_STUCK_H

#include <cstdint>

namespace bx_simulator
{
class Grid;

//! Says what each thread waits for, when none can go on.
[[noreturn]] void report_stuck(Grid& grid, std::uint64_t unstarted_blocks);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_STUCK_H
