//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Static boxes, both layouts, element strides, the fill, L2 promotion, and tensors at the limits.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "../support/tensor.h"

namespace cs = cuda::std;

using plane = cs::dextents<int, 2>;

void element_strides()
{
  test::tensor data(4, {9, 40, 24});
  for (const test::point& steps : {test::point{1, 3, 1}, {2, 8, 1}, {8, 1, 1}})
  {
    const auto map = bx::make_tensor_map<bx::swizzle::bytes_64>(
      data.view<int, 3>(), bx::box<3, 5, 16>{}, {{}, {}, test::to_array<3>(steps)});
    test::check_tiles(data, map, steps);
  }
}

void first_dimension_contiguous()
{
  using map_type = bx::tensor_map<short, bx::box<24, test::dynamic, 2>, bx::swizzle::bytes_64, cs::layout_left>;
  test::tensor data(2, {40, 11, 3}, true);
  test::check_tiles(
    data, bx::make_tensor_map<map_type>(data.view<short, 3>(), map_type::box_type(7), {{}, {}, {1, 2, 1}}), {1, 2, 1});

  // A column-major mdspan needs no more than its own type.
  const test::device_array<test::byte> memory(test::source_bytes());
  const cs::mdspan<const test::byte, plane, cs::layout_left> matrix(memory.data(), 48, 5);
  const test::bytes tile = test::loaded(bx::make_tensor_map(matrix, bx::box<16, 2>{}), {32, 3}, 0);
  for (int i = 0; i < 32; ++i)
  {
    assert(tile[i] == test::source_byte(32 + i / 2 + 48 * (3 + i % 2)));
  }
}

//! A row may end anywhere if it is only loaded. The fill starts right there, and not at the next 16 bytes.
void ragged_rows_and_promotion()
{
  using map_type = bx::tensor_map<const char, bx::box<4, 32>>;
  test::tensor data(1, {6, 37});
  for (const auto promotion :
       {bx::l2_promotion::none, bx::l2_promotion::bytes_64, bx::l2_promotion::bytes_128, bx::l2_promotion::bytes_256})
  {
    test::check_tiles(data, bx::make_tensor_map<map_type>(data.view<char, 2>(), {}, {promotion}));
  }
}

template <class T>
void nan_fill()
{
  test::tensor data(sizeof(T), {5});
  const auto map         = bx::make_tensor_map(data.view<const T, 1>(), bx::box<16>{}, {{}, bx::oob_fill::nan});
  const test::bytes tile = test::loaded(map, 0, 0);
  assert(std::memcmp(tile.data(), data.at({0}), 5 * sizeof(T)) == 0);
  for (int i = 5; i < 16; ++i)
  {
    const auto value = static_cast<double>(reinterpret_cast<const T*>(tile.data())[i]);
    assert(value != value); // NOLINT(misc-redundant-expression)
  }
}

void limits()
{
  using map_type = bx::tensor_map<const test::byte, plane>;
  using large    = cs::dextents<long long, 2>;
  using strided  = cs::mdspan<const test::byte, large, cs::layout_stride>;
  const test::device_array<test::byte> memory((size_t{1} << 32) + 64);
  const test::bytes last = test::new_tile(32, 0);
  test::check(cudaMemcpy(memory.data() + (size_t{1} << 32) - 32, last.data(), 32, cudaMemcpyHostToDevice));

  // The longest extent, to its last element, which lies 4 GiB on.
  const auto longest =
    bx::make_tensor_map<map_type>(cs::mdspan<const test::byte, large>(memory.data(), 2, 1ll << 31), plane(1, 32));
  assert(test::loaded(longest, {1, 0x7fffffe0}, 0) == last);

  // The stride of an extent of 1 may be anything.
  const strided one_row(memory.data() + (size_t{1} << 32) - 32, {large(1, 32), cs::array<long long, 2>{33, 1}});
  assert(test::loaded(bx::make_tensor_map<map_type>(one_row, plane(1, 32)), {0, 0}, 0) == last);

  // The encoder takes the largest box that we do, and measures one with element strides as we do.
  const cs::mdspan<const float, plane> floats(reinterpret_cast<const float*>(memory.data()), 1024, 1024);
  assert(bx::make_tensor_map(floats, plane(227, 256)).storage_bytes() == 227 * 1024);
  assert(bx::make_tensor_map(floats, plane(128, 256), {{}, {}, {2, 1}}).storage_bytes() == 128 * 1024);
}

void run()
{
  element_strides();
  first_dimension_contiguous();
  ragged_rows_and_promotion();
  nan_fill<__half>();
  nan_fill<__nv_bfloat16>();
  nan_fill<float>();
  nan_fill<double>();
  limits();
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
