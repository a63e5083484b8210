//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// For every pair of alignments, the pieces of a row write each of its bytes once, and read nothing outside it.

// UNSUPPORTED: nvrtc, force-tile
// runs-on: host

#include <cuda/__barrier_ext/algorithm/copy/realign.h>

#include <cstring>
#include <numeric>

#include "../support/common.h"

//! The smaller team's limit. It has 24 words.
constexpr int capacity = 352;

void check_row(int dst, int src, int width)
{
  const bx::__tiling tiles(1, width, 1, capacity);
  int done = 0;
  for (unsigned i = 0; i < tiles.__count(); ++i)
  {
    const auto offset = static_cast<int>(tiles[i].__offset_);
    const bx::__realigned_piece piece(dst + offset, src + offset, offset, static_cast<int>(tiles[i].__bytes_), width);
    const int head = piece.__body_begin_ - piece.__head_begin_;
    const int tail = piece.__tail_end_ - piece.__body_end_;
    assert((head == 0 || offset + piece.__head_begin_ == done) && 0 <= head && head < 32 && 0 <= tail && tail < 32);
    done += head;
    for (int word = 0; word < 24; ++word)
    {
      if (piece.__in_body(piece.__word_at(word)))
      {
        const int read = done - piece.__shift_;
        assert(offset + piece.__word_at(word) == done && (dst + done) % 16 == 0 && (src + read) % 16 == 0);
        assert(read >= 0 && read + (piece.__shift_ == 0 ? 16 : 32) <= width);
        done += 16;
      }
    }
    assert(offset + piece.__body_end_ == done);
    done += tail;
  }
  assert(done == width);
}

void check_cut()
{
  test::byte bytes[32];
  std::iota(bytes, bytes + 32, test::byte{1});
  for (int shift = 0; shift < 16; ++shift)
  {
    const bx::__word<16> cut = bx::__cut_word(bx::__load_word<16>(bytes), bx::__load_word<16>(bytes + 16), shift);
    assert(std::memcmp(&cut, bytes + shift, 16) == 0);
  }
}

void run()
{
  for (int width = bx::__shortest_realigned_row; width < 4500; ++width)
  {
    for (int pair = 0; pair < 32 * 16; ++pair)
    {
      check_row(pair / 16, pair % 16, width);
    }
  }
  check_cut();
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
