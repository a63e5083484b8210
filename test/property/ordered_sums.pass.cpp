//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// With default options, scatter_reduce_rows agrees with a loop in double precision, and its bits depend neither on the
// run, the method, the grid, the scratch nor the alignment.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: device

#include <cuda/std/mdspan>

#include <cstring>

#include "reference.h"
#include "roundoff.h"
#include "skewed.h"

//! `float` has strided rows and a list of indices. The others have n x k indices with a count.
template <class T>
struct problem
{
  static constexpr bool is_strided = std::is_same_v<T, float>;

  using op = std::conditional_t<std::is_integral_v<T>, cuda::ptx::op_inc_t, cuda::std::plus<>>;

  int width;
  int columns;
  std::vector<int> indices;
  std::vector<T> table;
  std::vector<T> source;
  bx::index_policy policy{};

  std::vector<T> reduce(int start, bx::options options, bool has_own_scratch) const
  {
    const int count  = static_cast<int>(indices.size()) / columns;
    const int rows   = static_cast<int>(table.size()) / width;
    const int half   = width % 2 == 0 && is_strided ? width / 2 : width;
    const auto place = [&](int i) {
      return start + i % width / half * rows * half + i / width * half + i % half;
    };

    // The count is even, as memcheck reports an atomic on a 16-bit element whose word the allocation has only half of.
    std::vector<T> spread((start + table.size() + 1) / 2 * 2);
    for (int i = 0; i < rows * width; ++i)
    {
      spread[place(i)] = table[i];
    }
    std::vector<int> with_spare = indices;
    with_spare.resize(indices.size() + columns, -5); // The row past the count would trap.
    std::vector<T> spare_source = source;
    spare_source.resize(source.size() + width);
    const test::device_array<T> dst(spread);
    const test::device_array<T> src(spare_source);
    const test::device_array<int> list(with_spare);
    const test::device_array<int> live(std::vector<int>{count});
    const auto call = [&](auto to, auto names) {
      const auto from = bx::rows(src.data(), count + 1, width);
      const test::guarded_scratch scratch(bx::scatter_reduce_rows_scratch_bytes(to, from, names, op{}));
      options.indices = policy;
      bx::scatter_reduce_rows(
        test::stream(), to, from, names, op{}, has_own_scratch ? scratch.added_to(options) : options);
      test::finish();
      scratch.verify();
    };
    if constexpr (is_strided)
    {
      call(bx::strided_rows(dst.data() + start, {rows, half}, {width / half, rows * half}, half),
           list.span().first(count));
    }
    else
    {
      const cuda::std::mdspan<const int, cuda::std::dextents<int, 2>> matrix(list.data(), count + 1, columns);
      call(bx::rows(dst.data() + start, rows, width), bx::counted(matrix, live.data()));
    }

    spread = dst.download();
    std::vector<T> result(table.size());
    for (int i = 0; i < rows * width; ++i)
    {
      result[i] = spread[place(i)];
    }
    return result;
  }

  void compare(const std::vector<T>& found) const
  {
    std::vector<double> values(table.size()), magnitudes(table.size());
    std::transform(table.begin(), table.end(), values.begin(), to_double<T>);
    for (size_t position = 0; position < indices.size(); ++position)
    {
      const size_t first = static_cast<size_t>(indices[position]) * width;
      for (int i = 0; indices[position] >= 0 && first < table.size() && i < width; ++i)
      {
        const double term = to_double(source[position / columns * width + i]);
        double& value     = values[first + i];
        value             = !std::is_integral_v<T> ? value + term : value >= term ? 0 : value + 1;
        magnitudes[first + i] += std::abs(term);
      }
    }
    for (size_t i = 0; i < table.size(); ++i)
    {
      // No source goes through more than 200 additions, in `float` at least. The table's type rounds once.
      const double slack = 200 * std::min(roundoff<T>, roundoff<float>) * (magnitudes[i] + std::abs(values[i]));
      assert(std::abs(to_double(found[i]) - values[i]) <= roundoff<T> * std::abs(values[i]) + slack);
    }
  }
};

template <class T>
void check_drawn(test::draws& draw)
{
  const int columns = problem<T>::is_strided ? 1 : draw.one_of({1, 1, 3});
  const int count =
    draw.one_of(
      {1, 40, 1 + draw.below(700), test::effort(4090, 600), 4097, 4097 + draw.below(test::effort(90000, 3000))})
      / columns
    + 1;
  const int width =
    std::min(draw.one_of({1, 3, 16, 16, 48, 130, 1040}), std::max(test::effort(1 << 20, 1 << 15) / count / 8 * 8, 8));
  const int rows = draw.one_of({1, 9, count / 8 + 1, 3 * count});
  problem<T> drawn{width, columns, draw.indices(count * columns, rows), {}, {}};
  drawn.policy     = draw.spoil(drawn.indices, rows).value;
  const auto value = [&] {
    return T(std::is_integral_v<T> ? static_cast<float>(draw.below(9))
             : draw.below(9) == 0  ? 0.0f
                                   : static_cast<float>(draw.fraction() - 0.4));
  };
  std::generate_n(std::back_inserter(drawn.table), rows * width, value);
  std::generate_n(std::back_inserter(drawn.source), count * width, value);

  const std::vector<T> first = drawn.reduce(0, {}, false);
  drawn.compare(first);
  const int start            = draw.one_of({0, 0, 1});
  const bool may_use_bulk    = test::runs_bulk_code() && start == 0 && width % 8 == 0;
  const auto method          = static_cast<bx::copy_method>(may_use_bulk ? draw.below(3) : 2 * draw.below(2));
  const std::vector<T> again = drawn.reduce(start, {{}, method, draw.one_of({0, 1, 3}), draw.below(2) == 0}, true);
  assert(std::memcmp(first.data(), again.data(), first.size() * sizeof(T)) == 0);
}

//! `count` rows that hold `term` go to one that holds `old`.
template <class T>
void check_exact(float old, float term, int count, float expected)
{
  for (const int width : {3, 8})
  {
    const problem<T> one{
      width, 1, std::vector<int>(count), std::vector<T>(width, T(old)), std::vector<T>(count * width, T(term))};
    for (const T each : one.reduce(0, {}, false))
    {
      assert(static_cast<float>(each) == expected);
    }
  }
}

void run()
{
  check_exact<__nv_bfloat16>(0, 1, 1024, 1024);
  check_exact<__nv_bfloat16>(-1024, 1, 1025, 1); // The sum is not rounded before it meets the table.
  check_exact<__nv_bfloat16>(-4096, 1, 4099, 3);
  check_exact<float>(1e-40f, 0, 1, 1e-40f);
  check_exact<float>(0x1.8p-126f, -0x1p-126f, 1, 0x1p-127f);
  check_exact<float>(0x1p-149f, 0x1p-149f, 4099, 4100 * 0x1p-149f);

  const std::vector<void (*)(test::draws&)> kinds{
    check_drawn<__nv_bfloat16>, check_drawn<float>, check_drawn<__nv_bfloat16>, check_drawn<unsigned>};
  const test::seeds all(test::effort(400, 24));
  for (auto seed = all.first; seed < all.end; ++seed)
  {
    test::seeds::run(seed);
    test::draws draw{std::mt19937_64(seed)};
    kinds[seed % kinds.size()](draw);
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
