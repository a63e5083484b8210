//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_TEXT_H
#define BARRIER_EXT_SIMULATOR_TEXT_H

#include <cstdint>
#include <sstream>
#include <string>

namespace bx_simulator
{
template <class... Parts>
std::string text(const Parts&... parts)
{
  std::ostringstream stream;
  (stream << ... << parts);
  return stream.str();
}

inline std::string hex(std::uintptr_t value)
{
  return text("0x", std::hex, value);
}

//! As in "1 byte" and "2 bytes".
inline std::string counted(long long count, const char* noun)
{
  return text(count, " ", noun, count == 1 ? "" : "s");
}
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_TEXT_H
