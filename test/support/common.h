//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_SUPPORT_COMMON_H
#define TEST_SUPPORT_COMMON_H

// Names and memory that nearly every test uses.

#include <cuda/barrier_ext>
#include <cuda/std/cassert>

#include "test_macros.h"

namespace bx = cuda::barrier_ext;

namespace test
{
using barrier = cuda::barrier<cuda::thread_scope_block>;
using byte    = unsigned char;

inline constexpr int shared_size = 16 * 1024;
inline constexpr int global_size = 64 * 1024;

struct shared_block
{
  alignas(128) byte bytes[shared_size];
  bx::barrier_storage storage[8];
};

//! Shared memory on the device. On the host, memory that all threads see.
TEST_FUNC inline shared_block& shared()
{
  NV_IF_ELSE_TARGET(
    NV_IS_DEVICE, (__shared__ shared_block block; return block;), (static shared_block block; return block;))
}

alignas(128) TEST_GLOBAL_VARIABLE byte global_bytes[global_size];

TEST_FUNC inline byte* global()
{
  return global_bytes;
}

//! A barrier for a test that runs in one thread.
TEST_FUNC inline barrier& own_barrier(int count = 1)
{
  return bx::barrier_init(bx::single_thread{}, shared().storage[0], count);
}

//! How often a test repeats something. TEST_BRIEF is for tools that make a kernel a thousand times slower.
TEST_FUNC constexpr int effort([[maybe_unused]] int full, [[maybe_unused]] int brief)
{
#if defined(TEST_BRIEF)
  return brief;
#else
  return full;
#endif
}

//! Which of a `.runfail.cpp` test's expected errors this run must give.
TEST_FUNC constexpr int which_case(int argc)
{
  return argc > 1 ? argc - 1 : 0;
}

//! What a source holds at `position`. It is never 0, and never an `old_byte`.
TEST_FUNC constexpr byte source_byte(unsigned long long position)
{
  return static_cast<byte>(128 + ((position * 0x9E3779B97F4A7C15ull) >> 57));
}

//! What a destination holds at `position` before a copy. It is never 0.
TEST_FUNC constexpr byte old_byte(unsigned long long position)
{
  return static_cast<byte>(1 + position % 127);
}
} // namespace test

#endif // TEST_SUPPORT_COMMON_H
