//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A mistake in a list, a strided view or a count throws before any launch, and names the tensor.

// UNSUPPORTED: nvrtc, force-tile, host-only
// runs-on: host

#include <string>
#include <vector>

#include "../support/expect_throw.h"
#include "../support/runtime.h"

using view = bx::strided_rows_view<int>;
using span = cuda::std::span<const int>;

int memory[4096];
const int numbers[4] = {};

view plain(int at, int count = 4, int width = 8, int stride = 8)
{
  return bx::strided_rows(memory + at, {count, stride}, {1, 0}, width);
}

void throws(const std::string& message,
            const std::vector<view>& dst,
            const std::vector<view>& src,
            span from                  = span(numbers),
            const int* count           = numbers,
            const bx::options& options = {})
{
  test::expect_throw("cuda::barrier_ext::copy_rows: " + message, [&] {
    bx::copy_rows(test::stream(), dst, bx::counted(span(numbers), count), src, from, options);
  });
}

void lists()
{
  throws("dst has an array of 2 tensors, but the source has one of 1", {plain(0), plain(100)}, {plain(200)});
  throws("dst[1] has rows of 7 elements, but the source has rows of 8",
         {plain(0), plain(100, 4, 7)},
         {plain(200), plain(300)});
  throws("dst[0] shares bytes with dst[1]", {plain(0), plain(31)}, {plain(200), plain(300)});
  throws("dst[2] shares bytes with src[0]", {plain(0), plain(100), plain(210)}, {plain(200), plain(300), plain(400)});
  throws("dst[0] shares bytes with src[1]", {plain(0), plain(100)}, {plain(100), plain(0)});
  throws("dst[0] shares bytes with src[0], but is not the same table", {plain(0)}, {plain(8)});
  throws("dst[0] shares bytes with src[0], but is not the same table", {plain(0)}, {plain(0, 4, 8, 16)});
  throws("dst[0] shares bytes with src[0], but is not the same table", {plain(0, 1)}, {plain(0, 2, 8, 1)});
  throws("options.method is bulk, which needs addresses, pitches and rows that are multiples of 16 bytes; these are "
         "multiples of only 4 in tensor 0",
         {plain(0, 4, 1), plain(101)},
         {plain(200, 4, 1), plain(300)},
         numbers,
         numbers,
         {{}, bx::copy_method::bulk});
}

void indices()
{
  throws("dst_indices have 4 rows, but src_indices have 3", {plain(0)}, {plain(100)}, span(numbers, 3));
  throws("src_indices are null", {plain(0)}, {plain(100)}, span(static_cast<int*>(nullptr), 4));
  throws("dst[0] shares bytes with indices", {plain(0)}, {plain(100)}, span(memory + 30, 4));
  throws("count is null", {plain(0)}, {plain(100)}, numbers, nullptr);
  throws("dst[0] shares bytes with count", {plain(0)}, {plain(100)}, numbers, memory + 5);
}

void strides()
{
  const auto strided = [](bx::dimension pages, bx::dimension rows, bx::dimension pieces, int width) {
    return bx::strided_rows(memory + 1000, pages, rows, pieces, width);
  };
  throws("src[0] is null", {plain(0)}, {bx::strided_rows<int>(nullptr, {4, 8}, {1, 0}, 8)});
  throws("src[0] has a negative count, -2", {plain(0)}, {strided({-2, 64}, {2, 4}, {2, 8}, 4)});
  throws("src[0] has a negative stride, -8", {plain(0)}, {strided({2, 64}, {2, 4}, {2, -8}, 4)});
  throws("src[0] has a negative width, -4", {plain(0)}, {strided({2, 64}, {2, 4}, {2, 8}, -4)});
  throws("src[0] is larger than the address space", {plain(0)}, {strided({1ll << 40, 1ll << 30}, {2, 4}, {2, 8}, 4)});
  throws("src[0] has 2097152 pieces in a row", {plain(0)}, {strided({1, 0}, {2, 1}, {1 << 21, 2}, 1)});
  throws("dst[0] may overlap itself", {strided({2, 15}, {2, 4}, {2, 8}, 4)}, {plain(0)});
  throws("dst[0] has pieces of 4 elements, but the source has pieces of 2",
         {strided({2, 16}, {2, 4}, {2, 8}, 4)},
         {bx::strided_rows(memory, {4, 16}, {4, 3}, 2)});
}

void run()
{
  lists();
  indices();
  strides();
  static_assert(std::is_convertible_v<view, bx::strided_rows_view<const int>>);
  const view built_in[] = {plain(0), plain(31)};
  static_assert(std::is_same_v<decltype(bx::tensors(built_in)), bx::tensor_list<cuda::std::span<const view>>>);
  test::expect_throw("dst[0] shares bytes with dst[1]", [&] {
    bx::copy_rows(test::stream(), built_in, bx::counted(span(numbers), numbers), built_in, span(numbers));
  });
  const std::vector<view> none;
  bx::copy_rows(test::stream(), none, bx::counted(span(numbers), numbers), none, span(numbers));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
