//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_EXPLAIN_H
#define BARRIER_EXT_SIMULATOR_EXPLAIN_H

// Says which step is missing between two accesses.

#include "access.h"

namespace bx_simulator
{
class Block;
class Thread;

//! `thread` makes the access `now`. `owner` has the address in its shared memory, or is null.
[[noreturn]] void
report_race(Thread& thread, const Access& now, const Access& earlier, const Block* owner, const void* address);

//! The block has ended while an access to its shared memory may still go on.
[[noreturn]] void report_early_end(const Block& block, const Access& access, const void* address);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_EXPLAIN_H
