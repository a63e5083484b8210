//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_DOCS_DEVICE_COPY_H
#define TEST_DOCS_DEVICE_COPY_H

#include <cuda/std/span>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <string>
#include <vector>

#include "example.h"

using floats = std::vector<float>;

template <class T>
class device_copy
{
  T* data_ = nullptr;
  size_t size_;

public:
  explicit device_copy(const std::vector<T>& values)
      : size_(values.size())
  {
    example::check(cudaMalloc(&data_, size_ * sizeof(T)));
    example::check(cudaMemcpy(data_, values.data(), size_ * sizeof(T), cudaMemcpyHostToDevice));
  }

  device_copy(const device_copy&)            = delete;
  device_copy& operator=(const device_copy&) = delete;

  ~device_copy()
  {
    cudaFree(data_);
  }

  T* data() const
  {
    return data_;
  }

  cuda::std::span<const T> span() const
  {
    return {data_, size_};
  }

  void expect(const std::string& kernel, const std::vector<T>& expected) const
  {
    example::finish_kernels();
    std::vector<T> values(size_);
    example::check(cudaMemcpy(values.data(), data_, size_ * sizeof(T), cudaMemcpyDeviceToHost));
    if (values != expected)
    {
      const auto wrong = std::mismatch(values.begin(), values.end(), expected.begin(), expected.end()).first;
      throw std::runtime_error(kernel + " is wrong at element " + std::to_string(wrong - values.begin()));
    }
  }
};

//! Distinct integers, small enough that every sum here is exact.
inline floats ramp(int count)
{
  floats values(count);
  std::iota(values.begin(), values.end(), 1.0f);
  return values;
}

#endif // TEST_DOCS_DEVICE_COPY_H
