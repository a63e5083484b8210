//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// UNSUPPORTED: force-tile

#include "../support/common.h"

constexpr bx::pipeline_layout packed(2, 144, 16);
static_assert(packed.stages() == 2 && packed.stage_stride() == 144 && packed.alignment() == 16);
static_assert(bx::pipeline_layout(2, 144).stage_stride() == 256);
static_assert(bx::pipeline_layout(2, 150, 16).stage_stride() == 160);
static_assert(bx::pipeline_layout::within(packed.shared_bytes(), 144, 16).stages() == 2);
static_assert(bx::pipeline_layout::within(packed.shared_bytes() - 1, 144, 16).stages() == 1);
static_assert(bx::pipeline_layout::within(48 << 10, 4096).stages() == 11);
static_assert(bx::pipeline_layout::within(1000, 4096).shared_bytes() > 4096, "too little room fails the launch");
static_assert(cuda::std::is_trivially_copyable_v<bx::pipeline_layout>);

//! Stages are aligned and apart, and they and the state stay within `shared_bytes()` of any base.
TEST_FUNC void place(unsigned offset, bx::pipeline_layout layout, unsigned stage_bytes)
{
  test::byte* const base = test::shared().bytes + offset;
  test::byte* const end  = base + layout.shared_bytes();
  for (int i = 0; i < 16; ++i)
  {
    end[i] = test::old_byte(i);
  }

  const bx::pipeline_memory memory(base, layout);
  auto pipe                = bx::make_bulk_pipeline(bx::single_thread{}, memory);
  const test::byte* lowest = base;
  for (unsigned n = 0; n < layout.stages(); ++n)
  {
    test::byte* const stage = memory.stage(pipe.producer_acquire().index());
    assert(reinterpret_cast<cuda::std::uintptr_t>(stage) % layout.alignment() == 0);
    assert(lowest <= stage && stage + stage_bytes <= end);
    lowest = stage + stage_bytes;
    for (unsigned i = 0; i < stage_bytes; ++i)
    {
      stage[i] = 0xFF;
    }
    pipe.producer_commit();
    assert(memory.stage<int>(pipe.consumer_wait().index()) == reinterpret_cast<int*>(stage));
  }
  pipe.finish();
  for (int i = 0; i < 16; ++i)
  {
    assert(end[i] == test::old_byte(i));
  }
}

int main(int, char**)
{
  for (const unsigned offset : {0, 1, 8, 127})
  {
    for (const unsigned alignment : {16, 128, 1024})
    {
      for (const unsigned stage_bytes : {0, 1, 144, 1024})
      {
        place(offset, {3, stage_bytes, alignment}, stage_bytes);
      }
    }
  }
  return 0;
}
