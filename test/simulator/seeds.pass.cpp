//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A seed repeats a schedule, and another seed gives another.

// REQUIRES: simulator
// runs-on: device

#include <vector>

#include "../support/common.h"

__global__ void take_tickets(int* next, int* tickets)
{
  tickets[blockIdx.x * blockDim.x + threadIdx.x] = atomicAdd(next, 1);
}

std::vector<int> schedule(unsigned seed)
{
  int next = 0;
  std::vector<int> tickets(5 * 64);
  bx::simulator::set_seed(seed);
  bx::simulator::launch(5, 64, take_tickets, &next, tickets.data());
  assert(next == 5 * 64);
  return tickets;
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (assert(schedule(3) == schedule(3)); assert(schedule(3) != schedule(4));))
  return 0;
}
