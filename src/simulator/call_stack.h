//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_CALL_STACK_H
#define BARRIER_EXT_SIMULATOR_CALL_STACK_H

#include <cstdint>
#include <vector>

namespace bx_simulator
{
//! A number for a return address together with those of all its callers. 0 is none.
using Site = std::uint32_t;

//! Innermost first.
std::vector<const void*> return_addresses(Site site);

//! A thread's callers, as the compiler's hooks announce them. A frame is given its number only when one is needed.
class CallStack
{
public:
  void enter(const void* caller)
  {
    frames_.push_back({caller, 0});
  }

  void leave()
  {
    frames_.pop_back();
  }

  //! The site of an address in the innermost function.
  Site site_of(const void* address);

private:
  struct Frame
  {
    const void* address;
    Site site;
  };

  std::vector<Frame> frames_;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_CALL_STACK_H
