//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef DOCS_EXAMPLES_PYTORCH_LAUNCH_H
#define DOCS_EXAMPLES_PYTORCH_LAUNCH_H

// All that operators.cpp and launch.cu share, so that nvcc never has to parse PyTorch's headers.

#include <cstdint>

#include <cuda_runtime_api.h>

namespace row_ops
{
//! The width and the stride are in bytes.
struct matrix
{
  void* data;
  std::int64_t rows;
  std::int64_t width;
  std::int64_t stride;
};

struct index_list
{
  const void* data;
  std::int64_t size;
  bool is_64_bit;
};

enum class number
{
  float16,
  bfloat16,
  float32,
  float64,
  int32,
  int64
};

void gather(cudaStream_t stream, matrix dst, matrix table, index_list indices);
void scatter(cudaStream_t stream, matrix table, matrix src, index_list indices);
void scatter_add(cudaStream_t stream, matrix table, matrix src, index_list indices, number type);
} // namespace row_ops

#endif // DOCS_EXAMPLES_PYTORCH_LAUNCH_H
