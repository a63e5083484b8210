//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_SUPPORT_EXPECT_THROW_H
#define TEST_SUPPORT_EXPECT_THROW_H

#include <cuda/std/cassert>

#include <cstdio>
#include <stdexcept>
#include <string>

namespace test
{
template <class Error = std::invalid_argument, class Call>
void expect_throw(const std::string& message, Call call)
{
  try
  {
    static_cast<void>(call());
  }
  catch (const Error& error)
  {
    std::fprintf(stderr, "%s\n", error.what());
    assert(std::string(error.what()).find(message) != std::string::npos);
    return;
  }
  assert(false && "nothing was thrown");
}
} // namespace test

#endif // TEST_SUPPORT_EXPECT_THROW_H
