//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// REQUIRES: simulator

__global__ void kernel()
{
  // expected-error {{the simulator cannot run inline PTX: give a stand-in under #if CUDA_BARRIER_EXT_SIMULATOR}}
  asm volatile("wgmma.fence.sync.aligned;");
}

int main(int, char**)
{
  return 0;
}
