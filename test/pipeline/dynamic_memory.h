//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_PIPELINE_DYNAMIC_MEMORY_H
#define TEST_PIPELINE_DYNAMIC_MEMORY_H

// Stages of 144 bytes in dynamic shared memory, behind a static variable of an odd size.

#include "../support/runtime.h"
#include "../support/stream.h"

namespace test
{
template <class = void>
__global__ void stream_in_dynamic_memory(const byte* source, bx::pipeline_layout layout, unsigned* checked)
{
  __shared__ volatile byte odd[3];
  extern __shared__ byte dynamic[];
  if (threadIdx.x < 3)
  {
    odd[threadIdx.x] = 1;
  }

  const bx::pipeline_memory memory(dynamic, layout);
  auto pipe = bx::make_bulk_pipeline(cooperative_groups::this_thread_block(), memory, 32);
  assert(__cvta_generic_to_shared(memory.stage(1)) % layout.alignment() == 0);
  atomicAdd(checked,
            run_stream(pipe, memory, source, stream_by_loads{1, 144}, 100, threadIdx.x) * odd[threadIdx.x % 3]);
}

//! A checked build must let a copy reach the very last byte, however the dynamic part is aligned.
template <class = void>
__global__ void fill_dynamic_memory(const byte* source, unsigned size)
{
  __shared__ bx::barrier_storage storage;
  extern __shared__ __align__(1024) byte aligned[];
  static_cast<void>(bx::pipeline_memory(aligned, {1, size - 64, 16}));
  barrier& bar = bx::barrier_init(bx::single_thread{}, storage, 1);
  bx::load_async(bx::single_thread{}, aligned, source, size, bar);
  bx::barrier_wait(bar, bar.arrive());
  assert(aligned[size - 1] == source[size - 1]);
}

inline void check_dynamic_memory()
{
  const device_array<byte> source(source_bytes());
  test::launch({1, 1, 1024}, fill_dynamic_memory<>, source.data(), 1024);
  for (const bx::pipeline_layout layout :
       {bx::pipeline_layout(2, 144, 16), {2, 144}, bx::pipeline_layout::within(4096, 144, 1024)})
  {
    const device_array<unsigned> checked(1);
    test::launch({1, 96, layout.shared_bytes()}, stream_in_dynamic_memory<>, source.data(), layout, checked.data());
    finish();
    assert(checked.download()[0] == 64 * 100);
  }
}
} // namespace test

#endif // TEST_PIPELINE_DYNAMIC_MEMORY_H
