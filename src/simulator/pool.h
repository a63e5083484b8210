//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_POOL_H
#define BARRIER_EXT_SIMULATOR_POOL_H

#include <cstdint>
#include <deque>
#include <vector>

namespace bx_simulator
{
//! Objects that are named by 32-bit indices above 0, and never move.
template <class T>
class Pool
{
public:
  std::uint32_t add(const T& value)
  {
    if (unused_.empty())
    {
      values_.push_back(value);
      return static_cast<std::uint32_t>(values_.size());
    }
    const std::uint32_t index = unused_.back();
    unused_.pop_back();
    (*this)[index] = value;
    return index;
  }

  void remove(std::uint32_t index)
  {
    unused_.push_back(index);
  }

  T& operator[](std::uint32_t index)
  {
    return values_[index - 1];
  }

private:
  std::deque<T> values_;
  std::vector<std::uint32_t> unused_;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_POOL_H
