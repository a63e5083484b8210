//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Nothing wraps at 32 bits: a table of over 4 GiB with 32-bit indices, a row of over 4 GiB, and over 2^32 rows.

// UNSUPPORTED: nvrtc, force-tile, host-only, simulator
// runs-on: device

#include "../support/runtime.h"

using cuda::std::ptrdiff_t;

constexpr ptrdiff_t size = (ptrdiff_t{1} << 32) + (1 << 20);

//! The last row first.
template <class Index>
struct reversed
{
  ptrdiff_t count;

  TEST_FUNC ptrdiff_t size() const
  {
    return count;
  }

  TEST_FUNC Index operator[](ptrdiff_t i) const
  {
    return static_cast<Index>(count - 1 - i);
  }
};

__global__ void fill(test::byte* src)
{
  for (ptrdiff_t i = blockIdx.x * blockDim.x + threadIdx.x; i < size; i += ptrdiff_t{gridDim.x} * blockDim.x)
  {
    src[i] = test::source_byte(i);
  }
}

//! Checks a sample of the bytes: one in 251, and the last.
__global__ void expect_reversed(const test::byte* dst, ptrdiff_t width)
{
  const ptrdiff_t count = size / width;
  for (ptrdiff_t back = blockIdx.x * blockDim.x + threadIdx.x; back * 251 < size;
       back += ptrdiff_t{gridDim.x} * blockDim.x)
  {
    const ptrdiff_t i = size - 1 - back * 251;
    assert(dst[i] == test::source_byte((count - 1 - i / width) * width + i % width));
  }
}

template <class Index>
void reverse(test::byte* dst, const test::byte* src, ptrdiff_t width, bx::copy_method method)
{
  const reversed<Index> indices{size / width};
  for (const bool gather : {true, false})
  {
    test::check(cudaMemset(dst, 0, size));
    const auto to   = bx::rows(dst, indices.count, width);
    const auto from = bx::rows(src, indices.count, width);
    if (gather)
    {
      bx::gather_rows(test::stream(), to, from, indices, {{}, method});
    }
    else
    {
      bx::scatter_rows(test::stream(), to, from, indices, {{}, method});
    }
    expect_reversed<<<1024, 256>>>(dst, width);
    test::finish();
  }
}

void run()
{
  const test::device_array<test::byte> src(size);
  const test::device_array<test::byte> dst(size);
  fill<<<1024, 256>>>(src.data());

  for (const bx::copy_method method : test::methods())
  {
    reverse<int>(dst.data(), src.data(), 4096, method);
    reverse<int>(dst.data(), src.data(), 128, method);
    reverse<int>(dst.data(), src.data(), size, method);
  }
  reverse<long long>(dst.data(), src.data(), 1, bx::copy_method::automatic);
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
