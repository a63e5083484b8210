//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A type that the hardware cannot serve fails to compile, and says why.

// UNSUPPORTED: verify-support, host-only

#include "../support/common.h"

// expected-error {{a box has rank 1 to 5}}
static_assert(sizeof(bx::tensor_map<int, bx::box<1, 1, 1, 1, 1, 4>>) != 0);
// expected-error {{a box is a box<...>, whose index type is int32_t}}
static_assert(sizeof(bx::tensor_map<int, cuda::std::extents<unsigned char, 4>>) != 0);
// expected-error {{each extent of a box must be from 1 to 256}}
static_assert(sizeof(bx::tensor_map<int, bx::box<257, 4>>) != 0);
// expected-error {{a row of the box must be a multiple of 16 bytes}}
static_assert(sizeof(bx::tensor_map<int, bx::box<8, 6>>) != 0);
// expected-error {{a row of the box must not have more bytes than the swizzle}}
static_assert(sizeof(bx::tensor_map<int, bx::box<8, 32>, bx::swizzle::bytes_64>) != 0);
// expected-error {{the box must fit in a block's shared memory}}
static_assert(sizeof(bx::tensor_map<int, bx::box<256, 256>>) != 0);
// expected-error {{a map's element is trivially copyable and has 1, 2, 4 or 8 bytes}}
static_assert(sizeof(bx::tensor_map<int4, bx::box<4>>) != 0);
// expected-error {{an im2col_map has rank 3 to 5}}
static_assert(sizeof(bx::im2col_map<int, 6, bx::box<8, 4>>) != 0);
// expected-error {{the box of an im2col_map is 1 to 1024 pixels by 1 to 256 channels}}
static_assert(sizeof(bx::im2col_map<int, 4, bx::box<1025, 4>>) != 0);

// expected-error {{pass one coordinate for each dimension}}
constexpr bx::tensor_coordinates<2> too_few(1);

int main(int, char**)
{
  return 0;
}
