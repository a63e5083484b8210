//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A launcher works on the stream that it is given, neither allocates nor synchronises, and so can be captured.
// Each node of the graph needs the one before it. The arguments are mdspans over two column ranges of one matrix.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <cuda/std/array>
#include <cuda/std/mdspan>

#include <numeric>

#include "../support/runtime.h"

namespace cs = cuda::std;

constexpr int count = 50;
constexpr int width = 256;

void capture_and_replay(bx::copy_method method)
{
  std::vector<int> values(count * 2 * width);
  std::iota(values.begin(), values.end(), 0);
  const test::device_array<int> matrix(values);
  const test::device_array<int> between(size_t{count} * width);
  const test::device_array<int> indices(count);

  using extents = cs::dextents<int, 2>;
  const cs::layout_stride::mapping<extents> columns(extents(count, width), cs::array<int, 2>{2 * width, 1});
  const cs::mdspan<const int, extents, cs::layout_stride> left(matrix.data(), columns);
  const cs::mdspan<int, extents, cs::layout_stride> right(matrix.data() + width, columns);
  const cs::mdspan<const int, cs::dextents<int, 1>> order(indices.data(), count);

  cudaStream_t stream  = nullptr;
  cudaGraph_t graph    = nullptr;
  cudaGraphExec_t exec = nullptr;
  test::check(cudaStreamCreate(&stream));
  test::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  test::check(cudaMemsetAsync(between.data(), 0, sizeof(int) * count * width, stream));
  bx::gather_rows(stream, bx::rows(between.data(), count, width), left, order, {{}, method});
  bx::copy_2d(stream, right, bx::rows(between.data(), count, width), {{}, method});
  test::check(cudaStreamEndCapture(stream, &graph));
  test::check(cudaGraphInstantiateWithFlags(&exec, graph, 0));
  assert(matrix.download() == values);

  // Each replay reads the indices anew.
  for (const int shift : {1, 17})
  {
    std::vector<int> rotated(count);
    for (int row = 0; row < count; ++row)
    {
      rotated[row] = (row + shift) % count;
      std::iota(
        values.begin() + (2 * row + 1) * width, values.begin() + (2 * row + 2) * width, rotated[row] * 2 * width);
    }
    test::check(cudaMemcpy(indices.data(), rotated.data(), count * sizeof(int), cudaMemcpyHostToDevice));
    test::check(cudaGraphLaunch(exec, stream));
    test::finish();
    assert(matrix.download() == values);
  }
  test::check(cudaGraphExecDestroy(exec));
  test::check(cudaGraphDestroy(graph));
  test::check(cudaStreamDestroy(stream));
}

void run()
{
  for (const bx::copy_method method : test::methods())
  {
    capture_and_replay(method);
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
