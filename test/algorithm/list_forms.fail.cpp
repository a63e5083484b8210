//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, verify-support, host-only

#include "../support/runtime.h"

void unlike(bx::rows_view<int> a, cuda::std::span<const int> ids)
{
  // expected-error {{the destination and the source must list their tensors alike}}
  bx::gather_rows(test::stream(), bx::tensors(a, a), bx::tensors(a), ids);
  // expected-error {{copy_2d takes one tensor, and no list}}
  bx::copy_2d(test::stream(), bx::tensors(a), bx::tensors(a));
}

int main(int, char**)
{
  return 0;
}
