//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_REPORT_H
#define BARRIER_EXT_SIMULATOR_REPORT_H

#include <string>

#include "call_stack.h"
#include "clock.h"

namespace bx_simulator
{
class Thread;

//! Prints "cuda::barrier_ext::" and the message, and ends the program with status 1.
[[noreturn]] void fail(const std::string& message);

//! A mistake in the call that `thread` is making.
[[noreturn]] void fail(Thread& thread, const std::string& message, const std::string& details = "");

//! The same for a step at `site`. `heading` names the call that is at fault.
[[noreturn]] void
fail_at(Actor thread, Site site, const std::string& heading, const std::string& message, const std::string& details);

//! As in "thread 5", with " of block 2" unless that is the block of `seen_from`.
std::string thread_name(Actor thread, Actor seen_from);

std::string block_name(std::uint32_t block);

//! A line of a report that gives a step's whole place.
std::string detail(const std::string& what, Site site);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_REPORT_H
