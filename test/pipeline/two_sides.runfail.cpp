//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Threads that disagree about their roles or their trips. Unchecked, most of these hang.

// UNSUPPORTED: no_execute, force-tile, release
// ADDITIONAL_COMPILE_DEFINITIONS: CUDA_BARRIER_EXT_WAIT_TIMEOUT_MS=1500

#include "../support/stream.h"

struct run
{
  int which;

  TEST_FUNC static void produce(bx::bulk_pipeline<>& pipe, int count)
  {
    for (int n = 0; n < count; ++n)
    {
      static_cast<void>(pipe.producer_acquire());
      pipe.producer_commit();
    }
  }

  TEST_FUNC static void consume(bx::bulk_pipeline<>& pipe, int count)
  {
    for (int n = 0; n < count; ++n)
    {
      pipe.consumer_wait();
      pipe.consumer_release();
    }
  }

  template <class Group>
  TEST_FUNC void operator()(const Group& group) const
  {
    const unsigned rank = group.thread_rank();
    const bx::pipeline_memory memory(test::shared().bytes, {2, 128});
    auto pipe = bx::make_bulk_pipeline(group, memory, {0, which == 3 ? 2 : 1}, {which == 3 ? 2 : 1, 1});
    switch (which)
    {
      case 0: // expected-error {{consumer_wait: this thread is no consumer}}
        consume(pipe, rank == 0 ? 1 : 0);
        break;
      case 1: // expected-error {{producer_acquire: this thread is no producer}}
        produce(pipe, rank == 3 ? 1 : 0);
        break;
      case 2: // expected-error {{consumer_wait: producers have finished, and will never hand over stage 1}}
        produce(pipe, rank == 0 ? 5 : 0);
        consume(pipe, rank == 1 ? 6 : 0);
        break;
      case 3: // expected-error {{finish: producers have handed over different numbers of stages}}
        produce(pipe, pipe.is_producer() ? static_cast<int>(rank) : 0);
        break;
      case 4: // expected-error {{have synced the whole group elsewhere}}
        // In the simulator: {{the kernel is stuck}}
        if (rank != 0)
        {
          group.sync();
          group.sync();
        }
        break;
      default:
        break;
    }
  }
};

#if !defined(__CUDACC_RTC__)
// Not in the host half, which fails, and so is skipped when the device half is run.
[[maybe_unused]] const int threads = cuda_thread_count = 4;
#endif

int main(int argc, char**)
{
  test::run_on_team(run{test::which_case(argc)});
  return 0;
}
