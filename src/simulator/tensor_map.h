//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_TENSOR_MAP_H
#define BARRIER_EXT_SIMULATOR_TENSOR_MAP_H

#include <array>
#include <cstdint>

namespace bx_simulator
{
//! What the simulator's encoders put into a `CUtensorMap`. The arrays go from the fastest dimension on.
struct TensorMap
{
  static constexpr std::uint32_t valid_mark = 0x7E2502AB;

  unsigned char* address;
  std::array<std::uint64_t, 5> strides; //!< In bytes. The first is the size of an element.
  std::array<std::uint32_t, 5> last; //!< The extents less one.
  std::uint32_t mark;
  std::array<std::uint16_t, 5> box; //!< The elements that a copy takes. For im2col, the channels and then the pixels.
  std::array<std::int16_t, 3> lower_corner;
  std::array<std::int16_t, 3> upper_corner;
  std::array<std::uint8_t, 5> steps;
  std::uint8_t rank;
  std::uint8_t data_type;
  std::uint8_t swizzle_bytes;
  bool fills_nan;
  bool is_im2col;
};

static_assert(sizeof(TensorMap) <= 128);
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_TENSOR_MAP_H
