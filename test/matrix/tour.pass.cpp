//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The program that each build of the matrix makes: tour.h, the maps that it needs, and a launcher of each kind.

// UNSUPPORTED: nvrtc

#include "tour.h"

#if defined(__CUDACC__) || defined(CUDA_BARRIER_EXT_SIMULATOR)
#  include "../support/runtime.h"
#endif

tour::table source()
{
  tour::table values{};
  for (int i = 0; i < tour::count * tour::width; ++i)
  {
    values.values[i] = i + 1;
  }
  return values;
}

void check_multiple(const tour::table& sum, int times)
{
  for (int i = 0; i < tour::count * tour::width; ++i)
  {
    assert(sum.values[i] == times * (i + 1));
  }
}

void run_on_host()
{
  tour::scratch shared;
  tour::table sum{};
  tour::portable(bx::single_thread{}, shared, sum, source());
  check_multiple(sum, tour::portable_steps);
}

#if CUDA_BARRIER_EXT_HAS_LAUNCHERS && CUDA_BARRIER_EXT_HAS_MAKE_TENSOR_MAP
tour::map_type map_of(tour::table* data)
{
  return bx::make_tensor_map<bx::swizzle::bytes_128>(
    cuda::std::mdspan<int, cuda::std::dextents<int, 2>>(data->values, tour::count, tour::width),
    tour::map_type::box_type{});
}

void run_on_gpu()
{
  const test::device_array<tour::table> src(std::vector<tour::table>{source()});
  const test::device_array<tour::table> sum(1);
  test::run_clusters(tour::portable_kernel, 1, 1, 80, sum.data(), src.data());
  int times = tour::portable_steps;
  check_multiple(sum.download()[0], times);

  if (test::runs_bulk_code())
  {
    const test::device_array<int> ran(1);
    test::run_clusters(tour::hopper_kernel, 1, 2, 80, map_of(sum.data()), map_of(src.data()), ran.data());
    times += 4;
    assert(ran.download()[0] == 1);
    check_multiple(sum.download()[0], times);
  }

  const auto rows  = bx::rows(sum.data()->values, tour::count, tour::width);
  const auto spare = bx::rows(src.data()->values, tour::count, tour::width);
  const test::device_array<int> count(std::vector<int>{tour::count});
  bx::gather_rows(test::stream(), spare, rows, bx::counted(tour::reversed{}, count.data()));
  const tour::table gathered = src.download()[0];
  for (int i = 0; i < tour::count * tour::width; ++i)
  {
    assert(gathered.values[i] == times * (tour::reversed{}[i / tour::width] * tour::width + i % tour::width + 1));
  }

  // Each group has one key, so these bags reverse the rows again.
  const test::device_array<int> plan(2 * tour::count + 1);
  const cuda::std::span<int> places(plan.data(), tour::count), offsets(plan.data() + tour::count, tour::count + 1);
  bx::group_indices(test::stream(), places, offsets, tour::reversed{});
  test::check(cudaMemset(sum.data(), 0, sizeof(tour::table)));
  bx::gather_reduce_rows(test::stream(), rows, spare, bx::bags(places, offsets), cuda::std::plus<>{});
  check_multiple(sum.download()[0], times);
}
#endif

void run()
{
  run_on_host();
#if defined(__CUDACC__) || defined(CUDA_BARRIER_EXT_SIMULATOR)
  if (test::has_gpu())
  {
    run_on_gpu();
  }
#endif
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
