//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_SUPPORT_ONE_SIDED_H
#define TEST_SUPPORT_ONE_SIDED_H

// Types of a user's whose members run on the host alone.

#include <cuda/std/mdspan>

#include "common.h"

namespace test
{
struct host_group
{
  unsigned size() const
  {
    return 1;
  }
  unsigned thread_rank() const
  {
    return 0;
  }
  void sync() const {}
};

struct host_accessor
{
  using offset_policy    = host_accessor;
  using element_type     = const int;
  using reference        = const int&;
  using data_handle_type = const int*;

  const int& access(const int* data, size_t i) const
  {
    return data[i];
  }
};

//! Its rows are twice their width apart.
struct host_layout
{
  template <class Extents>
  struct mapping : cuda::std::layout_right::mapping<Extents>
  {
    using layout_type = host_layout;
    using cuda::std::layout_right::mapping<Extents>::mapping;

    int stride(size_t r) const
    {
      return r == 0 ? 2 * this->extents().extent(1) : 1;
    }
  };
};

using host_accessed_indices =
  cuda::std::mdspan<const int, cuda::std::dextents<int, 1>, cuda::std::layout_right, host_accessor>;
using host_laid_out_rows = cuda::std::mdspan<const int, cuda::std::dextents<int, 2>, host_layout>;
} // namespace test

#endif // TEST_SUPPORT_ONE_SIDED_H
