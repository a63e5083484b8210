//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_POOL_H
#define BARRIER_EXT_SIMULATOR_POOL_H

#include <array>
#include <cstdint>
#include <memory>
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
    std::uint32_t index = 0;
    if (unused_.empty())
    {
      index = ++last_;
      if (index / chunk_size == chunks_.size())
      {
        chunks_.push_back(std::make_unique<Chunk>());
      }
    }
    else
    {
      index = unused_.back();
      unused_.pop_back();
    }
    (*this)[index] = value;
    return index;
  }

  void remove(std::uint32_t index)
  {
    unused_.push_back(index);
  }

  T& operator[](std::uint32_t index)
  {
    return (*chunks_[index / chunk_size])[index % chunk_size];
  }

private:
  static constexpr std::uint32_t chunk_size = 4096;

  using Chunk = std::array<T, chunk_size>;

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::vector<std::uint32_t> unused_;
  std::uint32_t last_ = 0;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_POOL_H
