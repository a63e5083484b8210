//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "thread.h"

#include <algorithm>
#include <exception>

#include "block.h"
#include "grid.h"
#include "report.h"
#include "text.h"

__thread uint3 threadIdx;
__thread uint3 blockIdx;
__thread dim3 blockDim; // NOLINT(bugprone-throwing-static-initialization)
__thread dim3 gridDim; // NOLINT(bugprone-throwing-static-initialization)

namespace bx_simulator
{
__thread Thread* running = nullptr;

namespace
{
//! For a fiber that starts.
Thread* resumed = nullptr;
} // namespace

Thread::Thread(Block& owner, std::uint32_t rank_in_block)
    : block(owner)
    , rank(rank_in_block)
    , fiber(run_kernel)
    , history(actor_of(owner.number, rank_in_block))
{}

void Thread::run_kernel()
{
  Thread& self     = *resumed;
  const Grid& grid = *Grid::current;
  try
  {
    running = &self;
    grid.kernel.body(grid.kernel.parameters);
    running = nullptr;
  }
  catch (const std::exception& error)
  {
    running = nullptr;
    fail(self, text("this thread has thrown an exception, which a kernel cannot do: ", error.what()));
  }
  self.has_ended = true;
  self.suspend();
  std::terminate();
}

const AccessRef& Thread::access(Kind kind)
{
  const Site here   = site();
  AccessRef& recent = recent_accesses_[here % recent_accesses_.size()];
  if (recent.index() == 0 || recent->site != here || recent->kind != kind || recent->scatter != scatter
      || recent->start.time != history.now().time)
  {
    recent = AccessRef({history.now(), here, kind, scatter});
  }
  return recent;
}

void Thread::resume()
{
  resumed   = this;
  threadIdx = position_in(Grid::current->shape.__block_, rank);
  fiber.resume();
}

void Thread::suspend()
{
  fiber.suspend();
}

void Thread::yield()
{
  block.make_runnable(*this);
  suspend();
}

void Thread::park()
{
  poll_load_          = 0;
  polled_since_sleep_ = true;
  block.parked.push_back(this);
  suspend();
}

void Thread::poll_word(const void* address)
{
  // A word that was read of late weighs more than one of a long scan.
  constexpr std::uint32_t limit = 1024;
  const bool is_recent          = std::find(recent_words_.begin(), recent_words_.end(), address) != recent_words_.end();
  if (!is_recent)
  {
    recent_words_[polls_++ % recent_words_.size()] = address;
  }
  if (wait.what != Wait::For::barrier)
  {
    wait = {Wait::For::word, site(), address};
  }
  polled_since_sleep_ = true;
  poll_load_ += is_recent ? limit / 8 : 1;
  if (poll_load_ >= limit)
  {
    wait = {Wait::For::word, site(), address};
    park();
  }
  else if (++atomic_reads_ % 64 == 0)
  {
    yield(); // A loop may spin and still make progress, as by reading the clock.
  }
}

void Thread::note_read(const void* address)
{
  if (wait.what == Wait::For::word && read_while_polling_.insert(address).second)
  {
    note_progress();
  }
}

void Thread::sleep()
{
  if (!polled_since_sleep_)
  {
    note_progress(); // It waits for time alone.
  }
  park();
  polled_since_sleep_ = false;
}

void Thread::note_progress()
{
  poll_load_                  = 0;
  wait.what                   = Wait::For::nothing;
  Grid::current->has_progress = true;
}

void Entry::fail_outside_kernel()
{
  fail("simulator: a device function was called outside a kernel; run it through simulator::launch");
}
} // namespace bx_simulator

bool cuda::barrier_ext::simulator::__in_kernel() noexcept
{
  return bx_simulator::running != nullptr;
}

void cuda::barrier_ext::simulator::__sleep_for(std::uint32_t nanoseconds) noexcept
{
  const bx_simulator::Entry thread;
  bx_simulator::Grid::current->nanoseconds += nanoseconds;
  thread->sleep();
}

std::uint64_t cuda::barrier_ext::simulator::__read_clock() noexcept
{
  const bx_simulator::Entry thread;
  thread->note_progress(); // A loop that reads the clock may end by itself.
  return bx_simulator::Grid::current->nanoseconds += 1000;
}
