//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_BENCHMARKS_RECORD_H
#define TEST_BENCHMARKS_RECORD_H

// The output of every benchmark, which results.py reads. Tabs separate the fields of a line.

#include <cstdio>
#include <string>

#include <cuda_runtime_api.h>

namespace bench
{
//! A checked build only shows what the checks cost, so it leaves out the peers and most cases.
#ifdef CCCL_ENABLE_ASSERTIONS
inline constexpr bool is_checked = true;
#else
inline constexpr bool is_checked = false;
#endif

inline void begin_records(const cudaDeviceProp& gpu)
{
  std::printf("%s\tCUDA %d.%d\t%s\n",
              gpu.name,
              CUDART_VERSION / 1000,
              CUDART_VERSION % 1000 / 10,
              is_checked ? "checked" : "release");
}

//! The name of a case: its words and numbers, with spaces between them.
template <class... Numbers>
std::string case_name(std::string words, Numbers... numbers)
{
  ((words += ' ' + std::to_string(numbers)), ...);
  return words;
}

inline void record(const std::string& name, const char* contender, double microseconds)
{
  std::printf("%s\t%s\t%.4f\n", name.c_str(), contender, microseconds);
  std::fflush(stdout);
}

//! Without this line, the records count as those of a run that failed.
inline void end_records()
{
  std::puts("end");
}
} // namespace bench

#endif // TEST_BENCHMARKS_RECORD_H
