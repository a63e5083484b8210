//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// An aggregate of trivial members is refused if its assignment does more than copy bytes.

// UNSUPPORTED: nvrtc, verify-support

#include "../support/common.h"

struct element
{
  const int* place;
  int value;

  element& operator=(const element& other)
  {
    value = other.value;
    place = &value;
    return *this;
  }
};

void run(bx::rows_view<element> dst, bx::rows_view<element> src)
{
  // expected-error {{the element type must be trivially copyable}}
  bx::store_async(bx::single_thread{}, dst, src);
}

int main(int, char**)
{
  return 0;
}
