//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The extension's calls of the library. A copy moves bytes, so only the addition is built once for each type.

#include <cuda/barrier_ext>
#include <cuda/std/functional>
#include <cuda/std/span>

#include <cstdint>

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "launch.h"

namespace bx = cuda::barrier_ext;

namespace row_ops
{
namespace
{
template <class T = unsigned char>
bx::rows_view<T> rows_of(matrix m)
{
  constexpr std::int64_t size = sizeof(T);
  return bx::rows(static_cast<T*>(m.data), m.rows, m.width / size, m.stride / size);
}

template <class Call>
void with_span(index_list indices, Call call)
{
  if (indices.is_64_bit)
  {
    call(cuda::std::span<const std::int64_t>(static_cast<const std::int64_t*>(indices.data), indices.size));
  }
  else
  {
    call(cuda::std::span<const std::int32_t>(static_cast<const std::int32_t*>(indices.data), indices.size));
  }
}

template <class T>
void add_as(cudaStream_t stream, matrix table, matrix src, index_list indices)
{
  with_span(indices, [&](auto span) {
    bx::scatter_reduce_rows(stream, rows_of<T>(table), rows_of<T>(src), span, cuda::std::plus<>{});
  });
}
} // namespace

void gather(cudaStream_t stream, matrix dst, matrix table, index_list indices)
{
  with_span(indices, [&](auto span) { bx::gather_rows(stream, rows_of(dst), rows_of(table), span); });
}

void scatter(cudaStream_t stream, matrix table, matrix src, index_list indices)
{
  with_span(indices, [&](auto span) { bx::scatter_rows(stream, rows_of(table), rows_of(src), span); });
}

void scatter_add(cudaStream_t stream, matrix table, matrix src, index_list indices, number type)
{
  switch (type)
  {
    case number::float16:
      return add_as<__half>(stream, table, src, indices);
    case number::bfloat16:
      return add_as<__nv_bfloat16>(stream, table, src, indices);
    case number::float32:
      return add_as<float>(stream, table, src, indices);
    case number::float64:
      return add_as<double>(stream, table, src, indices);
    case number::int32:
      return add_as<std::int32_t>(stream, table, src, indices);
    case number::int64: // The hardware adds 64-bit integers as unsigned, which gives the same bits.
      return add_as<std::uint64_t>(stream, table, src, indices);
  }
}
} // namespace row_ops
