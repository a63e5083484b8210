//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// A long scatter that holds its source in L2 can be captured, and gives way to a stream's access policy window.

// UNSUPPORTED: nvrtc, force-tile, host-only, pre-sm-90, simulator
// runs-on: device

#include "../support/launch_checks.h"

constexpr int count = 1 << 14;
constexpr int width = 4096;

//! Returns whether the launch had shared memory. At this width, only holding makes the bulk kernel the default.
bool scatter_in_graph(cudaStream_t stream)
{
  const std::vector<int> rows = test::distinct_rows(count, count + 3);
  const test::device_array<int> indices(rows);
  cudaKernelNodeParams launch{};
  const auto replay = [&](auto table, auto src) {
    cudaGraph_t graph    = nullptr;
    cudaGraphExec_t exec = nullptr;
    test::check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    bx::scatter_rows(stream, table, src, indices.span());
    test::check(cudaStreamEndCapture(stream, &graph));
    test::check(cudaGraphInstantiateWithFlags(&exec, graph, 0));
    test::check(cudaGraphLaunch(exec, stream));

    cudaGraphNode_t node = nullptr;
    size_t nodes         = 1;
    test::check(cudaGraphGetNodes(graph, &node, &nodes));
    test::check(cudaGraphKernelNodeGetParams(node, &launch));
    test::check(cudaGraphExecDestroy(exec));
    test::check(cudaGraphDestroy(graph));
  };
  constexpr int to_a_line = 128 - test::region::guard;
  test::check_launch({0, count + 3, width, width},
                     {to_a_line, count, width, width + 128},
                     replay,
                     test::scattered<int>{rows.data(), count});
  return launch.sharedMemBytes != 0;
}

void run()
{
  cudaStream_t stream = nullptr;
  test::check(cudaStreamCreate(&stream));
  assert(scatter_in_graph(stream));

  const test::device_array<test::byte> kept(4096);
  cudaStreamAttrValue value{};
  value.accessPolicyWindow = {kept.data(), 4096, 1, cudaAccessPropertyPersisting, cudaAccessPropertyNormal};
  test::check(cudaStreamSetAttribute(stream, cudaStreamAttributeAccessPolicyWindow, &value));
  assert(!scatter_in_graph(stream));
  test::check(cudaStreamDestroy(stream));
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
