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

#if defined(__CUDACC__)
inline void check(cudaError_t error)
{
  if (error != cudaSuccess)
  {
    throw std::runtime_error(cudaGetErrorString(error));
  }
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
