//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_ATOMICS_H
#define BARRIER_EXT_SIMULATOR_ATOMICS_H

// Atomic and volatile accesses, and the order that they make.

#include <cstddef>

#include "access.h"

namespace bx_simulator
{
class Thread;

//! Acquires what the word holds, whatever the read's own order, as CUDA code often has no fence on this side.
void before_atomic_read(Thread& thread, const void* address, std::size_t size, Kind kind);

//! A relaxed write releases what its thread's last fence did. An update also passes on what the word held.
void before_atomic_write(Thread& thread, const void* address, std::size_t size, bool releases, bool is_update);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_ATOMICS_H
