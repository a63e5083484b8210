//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// For every pair of alignments, the segments of a row write each of its bytes once, and read nothing outside it.

// UNSUPPORTED: nvrtc, force-tile
// runs-on: host

#include <cuda/__barrier_ext/algorithm/copy/realign.h>

#include <cstring>
#include <numeric>

#include "../support/common.h"

//! The limit of the short shifting agent. It has 24 words.
constexpr int capacity = 352;

void check_row(int dst, int src, int width)
{
  const auto items = bx::__work_items::__within(1, width, 1, capacity);
  int done         = 0;
  for (unsigned i = 0; i < items.__count(); ++i)
  {
    const auto offset = static_cast<int>(items.__at(i, 1).__offset_);
    const bx::__realigned_segment segment(
      dst + offset, src + offset, offset, static_cast<int>(items.__at(i, 1).__bytes_), width);
    const int head = segment.__body_begin_ - segment.__head_begin_;
    const int tail = segment.__tail_end_ - segment.__body_end_;
    assert((head == 0 || offset + segment.__head_begin_ == done) && 0 <= head && head < 32 && 0 <= tail && tail < 32);
    done += head;
    for (int word = 0; word < 24; ++word)
    {
      if (segment.__in_body(segment.__word_at(word)))
      {
        const int read = done - segment.__shift_;
        assert(offset + segment.__word_at(word) == done && (dst + done) % 16 == 0 && (src + read) % 16 == 0);
        assert(read >= 0 && read + (segment.__shift_ == 0 ? 16 : 32) <= width);
        done += 16;
      }
    }
    assert(offset + segment.__body_end_ == done);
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
