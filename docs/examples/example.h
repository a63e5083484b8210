//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef DOCS_EXAMPLES_EXAMPLE_H
#define DOCS_EXAMPLES_EXAMPLE_H

// What the examples have in common that has nothing to do with the library.

#include <cstdio>
#include <random>
#include <stdexcept>
#include <vector>

namespace example
{
//! From -1 to 1.
template <class T>
std::vector<T> random_values(size_t count, std::mt19937& random)
{
  std::uniform_real_distribution<float> uniform(-1, 1);
  std::vector<T> values(count);
  for (T& value : values)
  {
    value = T(uniform(random));
  }
  return values;
}

inline int exit_code_of(void (*run)())
try
{
  run();
  return 0;
}
catch (const std::exception& error)
{
  std::fprintf(stderr, "error: %s\n", error.what());
  return 1;
}

#if defined(CUDA_BARRIER_EXT_SIMULATOR)
constexpr bool is_simulated = true; // The inputs are smaller there.
#else
constexpr bool is_simulated = false;
#endif

#if defined(__CUDACC__) || defined(CUDA_BARRIER_EXT_SIMULATOR)
inline void check(cudaError_t error)
{
  if (error != cudaSuccess)
  {
    throw std::runtime_error(cudaGetErrorString(error));
  }
}

struct launch_shape
{
  dim3 grid;
  dim3 block;
  size_t shared_bytes = 0;
  cudaStream_t stream = nullptr;
  unsigned cluster    = 1;
};

//! `<<<>>>` in a form that the simulator takes too.
template <class... Parameters, class... Arguments>
void launch(launch_shape shape, void (*kernel)(Parameters...), const Arguments&... arguments)
{
  cudaLaunchAttribute cluster{};
  cluster.id             = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim = {shape.cluster, 1, 1};
  const cudaLaunchConfig_t config{
    shape.grid, shape.block, shape.shared_bytes, shape.stream, &cluster, shape.cluster > 1 ? 1u : 0u};
  check(cudaLaunchKernelEx(&config, kernel, arguments...));
}

inline void finish_kernels()
{
  check(cudaGetLastError());
  check(cudaDeviceSynchronize());
}

inline bool has_gpu()
{
  int gpus = 0;
  return cudaGetDeviceCount(&gpus) == cudaSuccess && gpus > 0;
}

//! Whether there is a GPU, and the code that it has for this kernel was compiled for sm_90 or later.
template <class Kernel>
bool runs_as_sm_90(Kernel* kernel)
{
  cudaFuncAttributes attributes{};
  return has_gpu() && cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess && attributes.ptxVersion >= 90;
}
#endif
} // namespace example

#endif // DOCS_EXAMPLES_EXAMPLE_H
