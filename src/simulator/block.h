//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef BARRIER_EXT_SIMULATOR_BLOCK_H
#define BARRIER_EXT_SIMULATOR_BLOCK_H

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "barriers.h"
#include "copies.h"
#include "memory.h"
#include "syncs.h"
#include "system_thread.h"
#include "tensor_copies.h"
#include "thread.h"

namespace bx_simulator
{
struct Cluster
{
  std::deque<Block> blocks;
  ClusterBarrier barrier;
};

class Block
{
public:
  //! `number_in_grid` counts with x fastest.
  Block(Cluster& owner, std::uint32_t rank_in_cluster, std::uint32_t number_in_grid);

  [[nodiscard]] bool has_work() const
  {
    return !runnable_.empty() || !arriving.empty();
  }

  [[nodiscard]] bool has_ended() const
  {
    return live_threads_ == 0;
  }

  //! Resumes threads in a random order, at most `turns` times. Copies arrive when no thread can run.
  void run(std::uint32_t turns);

  void make_runnable(Thread& thread)
  {
    runnable_.push_back(&thread);
  }

  //! Makes the threads runnable that are parked on this barrier, or with null, all that are parked.
  void wake_parked(const void* barrier = nullptr);

  //! The block of this cluster whose shared memory holds an address, or null.
  [[nodiscard]] Block* owner_of(const void* address);

  Cluster& cluster;
  const std::uint32_t rank;
  const std::uint32_t number;

  std::deque<Thread> threads;
  std::vector<Thread*> parked;
  std::unique_ptr<SharedMemory> shared; //!< Made on the block's system thread, which has its storage.
  Barriers barriers;
  Meetings meetings;
  std::deque<ArrivingCopy> arriving;
  AcquiredMaps maps;
  Releases ended_threads;

private:
  void run_here(std::uint32_t turns);
  void end_thread(Thread& thread);

  std::vector<Thread*> runnable_;
  std::uint32_t live_threads_;
  SystemThread system_thread_;
};
} // namespace bx_simulator

#endif // BARRIER_EXT_SIMULATOR_BLOCK_H
