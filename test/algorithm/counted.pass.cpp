//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// With a count on the device, a launcher moves that many rows and reads no later index. One graph serves every count.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <cuda/std/mdspan>

#include "../support/table.h"

using matrix = cuda::std::mdspan<const int, cuda::std::dextents<int, 2>>;

//! The indices past the count would trap.
std::vector<int> live_rows(int live, int capacity)
{
  std::vector<int> rows = test::distinct_rows(live, capacity);
  rows.resize(capacity, -7);
  return rows;
}

void check_gather(int live, int capacity, int width, const bx::options& options)
{
  test::table dst(capacity, width);
  const test::table src(capacity, width);
  const std::vector<int> rows = live_rows(live, capacity);
  for (int i = 0; i < live; ++i)
  {
    dst.expect(i, src, rows[i]);
  }
  const test::device_array<int> indices(rows);
  const test::device_array<int> count(std::vector<int>{live});
  bx::gather_rows(test::stream(), dst.rows(), src.rows(), bx::counted(indices.span(), count.data()), options);
  dst.verify();
}

void check_scatter(int live, int capacity, int width, const bx::options& options)
{
  test::table dst(3 * capacity, width);
  const test::table src(capacity, width);
  const std::vector<int> rows = live_rows(3 * live, 3 * capacity);
  for (int i = 0; i < 3 * live; ++i)
  {
    dst.expect(rows[i], src, i / 3);
  }
  const test::device_array<int> indices(rows);
  const test::device_array<unsigned long long> count(std::vector<unsigned long long>(1, live));
  bx::scatter_rows(
    test::stream(), dst.rows(), src.rows(), bx::counted(matrix(indices.data(), capacity, 3), count.data()), options);
  dst.verify();
}

#if defined(__CUDACC__)
//! The counts lie on both sides of the largest small call.
void replay()
{
  constexpr int capacity = 3000;
  test::table dst(capacity, 4096);
  const test::table src(capacity, 4096);
  const std::vector<int> rows = test::distinct_rows(capacity, capacity);
  const test::device_array<int> indices(rows);
  const test::device_array<int> count(1);
  cudaGraph_t graph     = nullptr;
  cudaGraphExec_t ready = nullptr;
  test::check(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  bx::gather_rows(cudaStreamPerThread, dst.rows(), src.rows(), bx::counted(indices.span(), count.data()));
  test::check(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  test::check(cudaGraphInstantiateWithFlags(&ready, graph, 0));
  int done = 0;
  for (const int live : {0, 1, 601, 1024, 1025, capacity})
  {
    for (; done < live; ++done)
    {
      dst.expect(done, src, rows[done]);
    }
    test::check(cudaMemcpyAsync(count.data(), &live, sizeof(live), cudaMemcpyDefault, cudaStreamPerThread));
    test::check(cudaGraphLaunch(ready, cudaStreamPerThread));
    dst.verify();
  }
  test::check(cudaGraphExecDestroy(ready));
  test::check(cudaGraphDestroy(graph));
}
#endif

void run()
{
  for (const int width : {4, 48, 201, 1040})
  {
    for (const bx::options& options : test::every_kernel({}, width % 16 == 0))
    {
      for (const int live : {0, 1, 67, 300})
      {
        check_gather(live, 300, width, options);
        check_scatter(live / 3, 100, width, options);
      }
    }
  }
#if defined(__CUDACC__)
  replay();
  check_scatter(2500, 4000, 7168, {});
#endif
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
