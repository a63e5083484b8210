//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef DOCS_EXAMPLES_ROW_DOT_SHAPE_H
#define DOCS_EXAMPLES_ROW_DOT_SHAPE_H

// The arguments of the row_dot kernels. A plain C++ compiler takes this file too.

#include <cuda/barrier_ext>

namespace row_dot
{
template <class Weight>
struct problem
{
  const Weight* weights; //!< `rows` x `columns`, with no gaps.
  const float* x;
  const float* bias; //!< May be null.
  float* y;
  long long rows;
  int columns;
};

//! What a block takes on at a time.
struct shape
{
  int rows;
  int columns; //!< A multiple of 8, so that every row of a stage is aligned.
  cuda::barrier_ext::pipeline_layout layout;

#if !defined(__CUDACC_RTC__)
  unsigned threads() const
  {
    return 32 * rows;
  }
#endif
};

#if !defined(__CUDACC_RTC__)
template <class Weight>
shape make_shape(int rows, int columns, int stages)
{
  return {rows, columns, {static_cast<size_t>(stages), columns * (sizeof(float) + rows * sizeof(Weight))}};
}

//! It stays within the 48 KB that every GPU gives a block unasked.
template <class Weight>
shape shape_for(const problem<Weight>& p)
{
  return make_shape<Weight>(p.rows < 1024 ? 1 : 8, 2048 / sizeof(Weight), 2);
}

template <class Weight>
unsigned blocks_for(const problem<Weight>& p, const shape& s)
{
  return static_cast<unsigned>((p.rows + s.rows - 1) / s.rows);
}
#endif
} // namespace row_dot

#endif // DOCS_EXAMPLES_ROW_DOT_SHAPE_H
