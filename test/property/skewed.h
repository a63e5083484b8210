//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_PROPERTY_SKEWED_H
#define TEST_PROPERTY_SKEWED_H

// What the tests of sorts and sums draw from a seed: indices with and without repeats, policies, grids and scratch.

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "../support/runtime.h"

namespace test
{
struct draws
{
  std::mt19937_64 random;

  int below(int limit)
  {
    return static_cast<int>(random() % limit);
  }

  int one_of(std::initializer_list<int> values)
  {
    return values.begin()[below(static_cast<int>(values.size()))];
  }

  double fraction()
  {
    return std::uniform_real_distribution<double>()(random);
  }

  //! Numbers below `limit`. They are uniform, or skewed as `limit^u` is for a uniform u, or all equal.
  std::vector<int> indices(int count, int limit)
  {
    const int kind = below(3);
    std::vector<int> drawn(count, below(limit));
    for (int i = 0; i < count && kind != 0; ++i)
    {
      drawn[i] = kind == 1 ? below(limit) : limit - static_cast<int>(std::pow(limit, fraction()));
    }
    return drawn;
  }

  struct policy
  {
    bx::index_policy value;
    bool counts_as_zeros;
  };

  //! Draws a policy, and replaces some of the indices by ones that it excuses.
  policy spoil(std::vector<int>& indices, int limit)
  {
    const int kind    = below(4);
    const int percent = kind == 0 ? 0 : one_of({1, 10, 10, 60, 100});
    for (int& index : indices)
    {
      index = below(100) >= percent ? index : kind == 1 ? -1 : one_of({-1, -9, limit, limit + 4096});
    }
    const bx::index_policy all[] = {
      {}, bx::index_policy::padding(-1), bx::index_policy::skip(), bx::index_policy::zero()};
    return {all[kind], kind == 3};
  }
};

//! Scratch that starts as garbage, and has bytes behind it that must not change.
class guarded_scratch
{
  static constexpr byte garbage = 0xA5;

  size_t size_;
  device_array<byte> bytes_{std::vector<byte>(size_ + 64, garbage)};

public:
  explicit guarded_scratch(size_t size)
      : size_(size)
  {}

  bx::options added_to(bx::options options) const
  {
    options.scratch       = bytes_.data();
    options.scratch_bytes = size_;
    return options;
  }

  void verify() const
  {
    const std::vector<byte> bytes = bytes_.download();
    assert(std::count(bytes.end() - 64, bytes.end(), garbage) == 64);
  }
};
} // namespace test

#endif // TEST_PROPERTY_SKEWED_H
