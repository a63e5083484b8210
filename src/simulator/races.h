//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_RACES_H
#define BARRIER_EXT_SIMULATOR_RACES_H

// Checks each access against the earlier ones to the same bytes.

#include <cstddef>

#include "access.h"
#include "history.h"

namespace bx_simulator
{
class Block;
class Thread;

//! Checks an ordinary access that the thread makes now, and records it.
void touch(Thread& thread, const void* address, std::size_t size, Kind kind);

//! The same for one side of a copy.
void touch(Thread& thread, const void* address, std::size_t size, const AccessRef& access);

//! Checks that a peer has not ended.
void check_alive(Thread& thread, const Block& peer);

//! Checks that the block's threads have seen the end of every use of its shared memory.
void check_end_of_block(Block& block);

//! The clock that must hold an ordinary access before a copy may follow it. `owner` is null for global memory.
Relation relation_for(const Access& earlier, const Block* owner);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_RACES_H
