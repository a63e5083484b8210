//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A shared object that makes a map, and a program that calls it.

#include <cstdio>

void describe_map();

#if defined(PROGRAM)
int main()
{
  describe_map();
  return 0;
}
#else
#  include <cuda/barrier_ext>

void describe_map()
try
{
  void* data = nullptr;
  alignas(16) static float on_host[64];
  const bool has_gpu = cudaMalloc(&data, sizeof(on_host)) == cudaSuccess;
  const cuda::std::mdspan<float, cuda::std::dextents<int, 2>> matrix(
    has_gpu ? static_cast<float*>(data) : on_host, 8, 8);
  const auto map = cuda::barrier_ext::make_tensor_map(matrix, cuda::barrier_ext::box<4, 8>{});
  std::printf("Made a map of %zu-byte tiles.\n", map.transfer_bytes());
}
catch (const cuda::cuda_error& error)
{
  int gpus = 0;
  std::printf("%s: %s\n", cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0 ? "Failed" : "No GPU", error.what());
}
#endif
