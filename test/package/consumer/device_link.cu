//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Built three times: as a kernel that lets the next one start early and then writes late, as any other device code, and
// as a program that copies what the first writes.

#include <cuda/std/chrono>

#include <cstdio>

void write_late(int* value, int to);

#if defined(WRITER)
__global__ void invite_and_write(int* value, int to)
{
  NV_IF_TARGET(NV_PROVIDES_SM_90, (cudaTriggerProgrammaticLaunchCompletion();))
  using clock = cuda::std::chrono::system_clock;
  for (const auto start = clock::now(); clock::now() - start < cuda::std::chrono::milliseconds(10);)
  {
  }
  *value = to;
}

void write_late(int* value, int to)
{
  invite_and_write<<<1, 1, 0, cudaStreamPerThread>>>(value, to);
}
#elif defined(OTHER)
__global__ void other_kernel(int* value)
{
  *value = 0;
}
#else
#  include <cuda/barrier_ext>

namespace bx = cuda::barrier_ext;

int main() // NOLINT(bugprone-exception-escape): one that escapes fails the test
{
  int* data = nullptr;
  cudaDeviceProp gpu{};
  if (cudaGetDeviceProperties(&gpu, 0) != cudaSuccess || gpu.major != 9 || cudaMalloc(&data, 32) != cudaSuccess)
  {
    std::puts("No GPU that runs sm_90.");
    return 0;
  }

  int stale       = 0;
  bool is_refused = false;
  for (int round = 1; round <= 8; ++round)
  {
    try
    {
      const auto method = round % 2 == 0 ? bx::copy_method::bulk : bx::copy_method::automatic;
      int copied        = 0;
      write_late(data, round);
      bx::copy_2d(cudaStreamPerThread, bx::rows(data + 4, 1, 4), bx::rows(data, 1, 4), {{}, method, 0, true});
      stale += cudaMemcpy(&copied, data + 4, sizeof(int), cudaMemcpyDeviceToHost) != cudaSuccess || copied != round;
    }
    catch (const std::invalid_argument&)
    {
      is_refused = true;
    }
  }
  std::printf("%d stale copies, and bulk is %s.\n", stale, is_refused ? "refused" : "taken");
  return 0;
}
#endif
