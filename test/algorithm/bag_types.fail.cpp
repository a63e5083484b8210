//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: nvrtc, verify-support, host-only

#include "../support/runtime.h"

void run(bx::rows_view<float> reals, bx::rows_view<int> wide, bx::rows_view<short> narrow, cuda::std::span<int> ids)
{
  const cuda::std::plus<> plus;
  // expected-error {{bags must be a rank-2 mdspan of indices, or come from bags(indices, offsets)}}
  bx::gather_reduce_rows(test::stream(), reals, reals, ids, plus);
  // expected-error {{dst and table must both hold integers, or both float, double, __half or __nv_bfloat16}}
  bx::gather_reduce_rows(test::stream(), reals, wide, bx::bags(ids, ids), plus);
  // expected-error {{the integers of dst must hold every value of the table's}}
  bx::gather_reduce_rows(test::stream(), narrow, wide, bx::bags(ids, ids), plus);
  // expected-error {{a mean needs floating-point rows}}
  bx::gather_reduce_rows(test::stream(), wide, wide, bx::bags(ids, ids), bx::mean{});
  // expected-error {{op must be cuda::std::plus, cuda::minimum, cuda::maximum or cuda::barrier_ext::mean}}
  bx::gather_reduce_rows(test::stream(), reals, reals, bx::bags(ids, ids), cuda::std::multiplies<>{});
  // expected-error {{weights must be float, double, __half or __nv_bfloat16}}
  bx::gather_reduce_rows(test::stream(), reals, reals, bx::weighted(bx::bags(ids, ids), ids), plus);
}

int main(int, char**)
{
  return 0;
}
