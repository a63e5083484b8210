//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// The selector gives each class of work its agent, and every launch is one that the kernels can run.

// UNSUPPORTED: nvrtc, force-tile
// runs-on: host

#include <cuda/__barrier_ext/algorithm/dispatch/select.h>

#include <initializer_list>

#include "../support/common.h"

using agent = bx::__agent;

constexpr bx::__device_traits hopper{true, 132, 227 * 1024};
constexpr long long many = 1 << 20;

struct choice
{
  bx::__agent_config config;
  bx::__launch_config launch;

  choice(const bx::__copy_work& work, long long row_bytes, bx::__device_traits device = hopper, long long copies = 1)
  {
    const bx::__tensor_shape shape{
      row_bytes, static_cast<unsigned>((row_bytes | 128) & -(row_bytes | 128)), row_bytes, copies};
    launch = bx::__selector(work, device, {&shape, 1}, {&config, 1}).__select();
  }
};

bx::__copy_work gather(long long rows = many)
{
  return {rows, 1, false, true};
}

bx::__copy_work scatter(long long rows = many, long long columns = 1)
{
  return {rows, columns, true, false};
}

bx::__copy_work add(long long rows = many)
{
  return {rows, 1, true, false, false, false, true, true};
}

void classes()
{
  assert(choice(gather(), 4).config.__agent_ == agent::__thread_batch);
  assert(choice(gather(), 100).config.__agent_ == agent::__warp && choice(gather(), 100).config.__word_size_ == 4);
  assert(choice(gather(), 4096).config.__agent_ == agent::__warp);
  assert(choice(gather(), 544).config.__agent_ == agent::__ragged_warp);
  assert(choice(gather(), 201).config.__agent_ == agent::__short_shifting);
  assert(choice(gather(), 4099).config.__agent_ == agent::__long_shifting);
  assert(choice(scatter(), 4096).config.__agent_ == agent::__bulk);
  assert(choice(scatter(), 4096, {false, 108, 163 * 1024}).config.__agent_ == agent::__warp);
  assert(choice(add(), 4096).config.__agent_ == agent::__warp && choice(add(), 4096).config.__merges_repeats_);
  assert(choice(add(), 4096, {false, 108, 163 * 1024}).config.__word_size_ == 4);

  // A source row is read once for all its places, unless that leaves the work to a few warps.
  assert(choice(scatter(4096, 8), 7168).launch.__columns_per_item_ == 8);
  assert(choice(scatter(1, many), 512).launch.__columns_per_item_ == 1
         && choice(scatter(1, many), 512).launch.__blocks_ > 1000);
}

void small_calls()
{
  assert(bx::__select_small_rows(gather(), 256) >= 256 && bx::__select_small_rows(gather(), 256) < 65536);
  assert(bx::__select_small_rows(scatter(many, 8), 256) == bx::__select_small_rows(scatter(), 256) / 8);
  assert(bx::__select_small_rows(add(), 1) < bx::__select_small_rows(scatter(), 1));
  for (const long long positions : {1, 511, 513, 1023})
  {
    const bx::__launch_config launch = bx::__select_small_launch(positions, 256, true);
    assert(2ll * launch.__blocks_ * launch.__threads_ >= positions * 256 && launch.__blocks_ <= positions);
  }
}

void limited_grids()
{
  bx::__copy_work work = gather();
  work.__is_counted_   = true;
  assert(choice(work, 4096).launch.__blocks_ <= 132 * 8 && choice(work, 4096, hopper, 64).launch.__blocks_ <= 132 * 8);
  work                     = gather();
  work.__uses_host_memory_ = true;
  assert(choice(work, 4096).config.__agent_ == agent::__bulk && choice(work, 4096).launch.__blocks_ <= 8);
  work.__max_blocks_ = 50;
  assert(choice(work, 4096).launch.__blocks_ == 50);
}

void check_limits(bx::__copy_work work, long long row_bytes, long long copies)
{
  const choice made(work, row_bytes, hopper, copies);
  const bx::__launch_config& launch = made.launch;
  const bool is_bulk                = made.config.__agent_ == agent::__bulk;
  assert(launch.__threads_ % 32 == 0 && launch.__threads_ > 0 && launch.__threads_ <= bx::__most_threads);
  assert(launch.__blocks_ > 0 && launch.__blocks_ <= made.config.__blocks_ * copies
         && made.config.__blocks_ * copies < 1ll << 31);
  assert(work.__max_blocks_ == 0 || launch.__blocks_ <= static_cast<unsigned>(work.__max_blocks_));
  assert(launch.__warp_shared_bytes_ % 128 == 0
         && launch.__warp_shared_bytes_ * (launch.__threads_ / 32) <= 227 * 1024);
  assert(work.__method_ == bx::copy_method::automatic || is_bulk == (work.__method_ == bx::copy_method::bulk));
  const bx::__work_item first =
    made.config.__items_.__at(0, work.__index_rows_ * work.__columns_ / launch.__columns_per_item_);
  assert(first.__rows_ <= 32
         && (!is_bulk || bx::__bulk_header_bytes + first.__rows_ * first.__bytes_ <= launch.__warp_shared_bytes_));
}

void limits()
{
  for (const long long rows : {1ll, 3000ll, 1ll << 36})
  {
    for (bx::__copy_work work : {gather(rows), scatter(rows), scatter(rows, 8), add(rows)})
    {
      for (int variant = 0; variant < 3 * 3 * 2 * 2; ++variant)
      {
        work.__method_     = static_cast<bx::copy_method>(variant % 3);
        work.__max_blocks_ = variant / 3 % 3 * 7;
        work.__is_counted_ = variant / 9 % 2 == 1;
        work.__is_list_    = variant / 18 == 1;
        for (long long row_bytes = 4; row_bytes < 100000; row_bytes += row_bytes / 64 * 4 + 4)
        {
          check_limits(
            work, work.__method_ == bx::copy_method::bulk ? 4 * row_bytes : row_bytes, work.__is_list_ ? 640 : 1);
        }
      }
    }
  }
}

void run()
{
  classes();
  small_calls();
  limited_grids();
  limits();
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (run();))
  return 0;
}
