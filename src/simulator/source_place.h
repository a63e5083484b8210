//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_SOURCE_PLACE_H
#define BARRIER_EXT_SIMULATOR_SOURCE_PLACE_H

#include <string>

#include "call_stack.h"

namespace bx_simulator
{
//! Where a site lies in the user's source.
struct SourcePlace
{
  std::string call; //!< The function of the library or of CUDA that was called there, if any.
  std::string heading; //!< What a report about that call begins with.
  std::string line; //!< As in "kernel.cuh:31".
  std::string callers; //!< The same with its folder, and the places that led to it.
};

//! Asks addr2line. Where that knows nothing, the place is an offset in the executable.
const SourcePlace& source_place(Site site);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_SOURCE_PLACE_H
