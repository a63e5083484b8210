//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Built twice, with other flags.

#include <cuda/barrier_ext>

#include <cstdio>
#include <stdexcept>

namespace bx = cuda::barrier_ext;

using view     = bx::rows_view<int>;
using launcher = void (*)(cuda::stream_ref, const view&, const view&, const bx::options&);

launcher other_launcher();

#if !defined(PROGRAM)
launcher other_launcher()
{
  return bx::copy_2d<view, view>;
}
#else
//! Only a kernel that was built for sm_90 has bulk copies.
const char* try_bulk(launcher copy, int* data)
try
{
  copy(cudaStreamLegacy, bx::rows(data, 4, 64), bx::rows(data + 256, 4, 64), {{}, bx::copy_method::bulk});
  return cudaDeviceSynchronize() == cudaSuccess ? "has bulk copies" : "failed";
}
catch (const std::invalid_argument&)
{
  return "has no bulk copies";
}

//! The kernel that a launcher puts in a graph.
const void* kernel_of(launcher copy, int* data)
{
  cudaGraph_t graph    = nullptr;
  cudaGraphNode_t node = nullptr;
  size_t nodes         = 1;
  cudaKernelNodeParams launch{};
  cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal);
  copy(cudaStreamPerThread, bx::rows(data, 4, 64), bx::rows(data + 256, 4, 64), {});
  cudaStreamEndCapture(cudaStreamPerThread, &graph);
  cudaGraphGetNodes(graph, &node, &nodes);
  cudaGraphKernelNodeGetParams(node, &launch);
  return launch.func;
}

int main() // NOLINT(bugprone-exception-escape): one that escapes fails the test
{
  const volatile launcher own = bx::copy_2d<view, view>;
  std::puts(own != other_launcher() ? "Two launchers." : "One launcher.");

  int* data = nullptr;
  cudaDeviceProp gpu{};
  if (cudaGetDeviceProperties(&gpu, 0) != cudaSuccess || gpu.major < 9 || cudaMalloc(&data, 2048) != cudaSuccess)
  {
    std::puts("No GPU with bulk copies.");
    return 0;
  }
  std::puts(kernel_of(own, data) != kernel_of(other_launcher(), data) ? "Two kernels." : "One kernel.");
  std::printf("The other %s, and this %s.\n", try_bulk(other_launcher(), data), try_bulk(own, data));
  return 0;
}
#endif
