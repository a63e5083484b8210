//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// nvcc turns a device function that the host calls into a silent `exit(1)`, and shows that to no trait.

// UNSUPPORTED: nvrtc, no_execute, host-only
// runs-on: host

#include "../support/common.h"

struct device_indices
{
  TEST_FUNC int size() const
  {
    return 1;
  }
  __device__ int operator[](int) const
  {
    return 0;
  }
};

struct device_group : bx::single_thread
{
  __device__ void sync() const {}
};

void run(int which)
{
  const auto row = bx::rows(test::shared().bytes, 1, 16);
  if (which == 0)
  {
    // expected-error {{operator[] of the indices ended the program, as a __device__ function does on the host}}
    bx::scatter_async(bx::single_thread{}, bx::rows(test::global(), 1, 16), row, device_indices{});
  }
  else
  {
    // expected-error {{sync() of the group ended the program}}
    bx::wait_group<0>(device_group{});
  }
}

int main(int argc, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run(test::which_case(argc));))
  return 0;
}
