//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A kernel cannot call members that run on the host alone. nvcc would drop the copies, with at most a warning. The
// errors come from ptxas, which a build of PTX alone leaves to the driver.

// UNSUPPORTED: nvrtc, verify-support, host-only, ptx-only

#include <array>

#include "../support/one_sided.h"

using view = bx::rows_view<int>;

// expected-error {{indices_size_is_not_a_device_function}}
__global__ void by_array(view dst, view table, std::array<int, 4> indices)
{
  bx::gather_async(bx::single_thread{}, dst, table, indices, test::own_barrier());
}

// expected-error {{group_size_or_thread_rank_is_not_a_device_function}}
__global__ void by_group(test::host_group group)
{
  const auto pipe = bx::make_store_pipeline<2>(group);
}

struct host_subscript : cuda::std::array<int, 4>
{
  constexpr int operator[](size_t) const
  {
    return 0;
  }
};

// expected-error {{indices_subscript_operator_is_not_a_device_function}}
__global__ void by_subscript(view table, view src, host_subscript indices)
{
  bx::scatter_async(bx::single_thread{}, table, src, indices);
}

struct host_sync : bx::single_thread
{
  void sync() const {}
};

// expected-error {{group_sync_is_not_a_device_function}}
__global__ void by_sync(host_sync group)
{
  bx::barrier_init(group, test::shared().storage[0], 1);
}

// expected-error {{mdspan_accessor_access_is_not_a_device_function}}
__global__ void by_accessor(view table, view src, test::host_accessed_indices indices)
{
  bx::scatter_async(bx::single_thread{}, table, src, indices);
}

// expected-error {{mdspan_layout_mapping_has_a_member_that_is_not_a_device_function}}
__global__ void by_layout(view dst, test::host_laid_out_rows src)
{
  bx::store_async(bx::single_thread{}, dst, src);
}

int main(int, char**)
{
  return 0;
}
