//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Expert routing in a mixture-of-experts layer. Each token has 8 slots, and each slot is routed to one of 256 experts,
// or to none (-1). The tokens go into expert order in two ways: by a gather, and by a scatter with n x 8 indices, which
// reads each token only once. Then the results are scattered back to their slots.
//
// Each step is done twice: by a kernel of our own that uses gather_async and scatter_async, and by one call from the
// host. With no GPU, that kernel's tile code runs on the host.

#include <cuda/barrier_ext>
#include <cuda/std/mdspan>
#include <cuda/std/span>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

#include <cooperative_groups.h>
#include <thrust/device_vector.h>

#include "example.h"
#include "moe_layer.h"

namespace bx = cuda::barrier_ext;

using matrix    = bx::rows_view<bf16, 16>; // The promise of 16 leaves nothing but bulk copies on sm_90.
using positions = cuda::std::span<const int>;
using routes    = cuda::std::mdspan<const int, cuda::std::extents<int, cuda::std::dynamic_extent, top_k>>;

// ---- The tile code: one source for every GPU and for the host.

constexpr int tile_rows    = 4;
constexpr int tile_columns = 512;

struct tile_memory
{
  alignas(128) bf16 values[tile_rows * tile_columns];
  bx::barrier_storage barrier;
};

enum class step
{
  gather, // dense[p] = table[indices[p]], or zeros
  scatter // table[indices[p]] = dense[p], or nothing; with routes, for each of a row's 8 indices
};

__host__ __device__ positions of_tile(positions all, int row)
{
  return all.subspan(row, tile_rows);
}

__host__ __device__ routes of_tile(routes all, int row)
{
  return routes(&all(row, 0), tile_rows);
}

template <step Step, class Group, class Indices>
__host__ __device__ void
move_tile(const Group& group, tile_memory& shared, matrix dense, matrix table, Indices indices, int row, int column)
{
  const auto tile     = bx::rows<16>(shared.values, tile_rows, tile_columns);
  const auto in_dense = bx::rows<16>(dense[row] + column, tile_rows, tile_columns, hidden);
  const auto in_table = bx::rows<16>(table[0] + column, table.count(), tile_columns, hidden);
  const auto unrouted = bx::index_policy::padding(-1);

  auto& barrier = bx::barrier_init(group, shared.barrier, group.size());
  if constexpr (Step == step::gather)
  {
    bx::gather_async(group, tile, in_table, of_tile(indices, row), barrier, unrouted);
    bx::barrier_wait(barrier, barrier.arrive());
    bx::store_async(group, in_dense, tile);
  }
  else
  {
    bx::load_async(group, tile, in_dense, barrier);
    bx::barrier_wait(barrier, barrier.arrive());
    bx::scatter_async(group, in_table, tile, of_tile(indices, row), unrouted);
  }
  bx::wait_group_read<0>(group);
  bx::barrier_destroy(group, &barrier);
}

template <step Step, class Indices>
__global__ void move_tiles(matrix dense, matrix table, Indices indices)
{
  __shared__ tile_memory shared;
  move_tile<Step>(cooperative_groups::this_thread_block(),
                  shared,
                  dense,
                  table,
                  indices,
                  static_cast<int>(blockIdx.y) * tile_rows,
                  static_cast<int>(blockIdx.x) * tile_columns);
}

template <step Step, class Indices>
void move_tiles_on_gpu(matrix dense, matrix table, Indices indices)
{
  move_tiles<Step><<<dim3(hidden / tile_columns, dense.count() / tile_rows), 32>>>(dense, table, indices);
}

template <step Step, class Indices>
void move_tiles_on_host(matrix dense, matrix table, Indices indices)
{
  tile_memory shared;
  for (int row = 0; row < dense.count(); row += tile_rows)
  {
    for (int column = 0; column < hidden; column += tile_columns)
    {
      move_tile<Step>(bx::single_thread{}, shared, dense, table, indices, row, column);
    }
  }
}

// ---- Running and timing.

using example::check;

matrix as_matrix(bf16* data, size_t size)
{
  return bx::rows<16>(data, static_cast<long>(size / hidden), hidden);
}

// Prints the time of `work`, and the rate at which it reads and writes `rows`, by the wall clock over 20 calls.
template <class Work, class Finish>
void report(const std::string& name, int rows, Work work, Finish finish)
{
  constexpr int calls = 20;
  work();
  finish();
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < calls; ++call)
  {
    work();
  }
  finish();
  const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / calls;
  std::printf("  %-22s %7.1f us %7.1f GB/s\n", name.c_str(), 1e6 * seconds, 1e-9 * row_bytes * rows / seconds);
}

void run_on_host()
{
  std::puts("No GPU: running the same tile code on the host, with 64 tokens in place of 4096.");
  layer data(64);
  std::vector<bf16> sorted_values(data.bytes() / sizeof(bf16));
  std::vector<bf16> result_values(sorted_values.size());
  const matrix tokens  = as_matrix(data.tokens.data(), data.tokens.size());
  const matrix sorted  = as_matrix(sorted_values.data(), sorted_values.size());
  const matrix results = as_matrix(result_values.data(), result_values.size());
  const positions token_at(data.token_at.data(), data.slots);
  const positions slot_at(data.slot_at.data(), data.slots);
  const routes position_of(data.position_of.data(), 64);

  const auto run = [&](const std::string& name, int rows, matrix output, auto work) {
    std::memset(static_cast<void*>(output.data()), unwritten, data.bytes());
    report(name, rows, work, [] {});
    return output.data();
  };
  const auto gather  = [&] { move_tiles_on_host<step::gather>(sorted, tokens, token_at); };
  const auto fan_out = [&] { move_tiles_on_host<step::scatter>(tokens, sorted, position_of); };
  const auto scatter = [&] { move_tiles_on_host<step::scatter>(sorted, results, slot_at); };
  data.check_sorted(run("gather_async", data.routed + data.slots, sorted, gather), 0);
  data.check_sorted(run("scatter_async, n x 8", 64 + data.routed, sorted, fan_out), unwritten);
  data.check_results(run("scatter_async", 2 * data.routed, results, scatter));
  run("memcpy", 2 * data.slots, results, [&] {
    std::copy(sorted_values.begin(), sorted_values.end(), result_values.begin());
  });
}

void run_on_gpu()
{
  cudaDeviceProp gpu{};
  check(cudaGetDeviceProperties(&gpu, 0));
  const layer data(4096);
  std::printf("%s: 4096 tokens of %d bf16, to %d of %d experts; %d slots are unrouted.\n",
              gpu.name,
              hidden,
              top_k,
              experts,
              data.slots - data.routed);

  thrust::device_vector<bf16> token_values(data.tokens);
  thrust::device_vector<bf16> sorted_values(data.bytes() / sizeof(bf16));
  thrust::device_vector<bf16> result_values(sorted_values.size());
  const thrust::device_vector<int> token_list(data.token_at);
  const thrust::device_vector<int> slot_list(data.slot_at);
  const thrust::device_vector<int> position_list(data.position_of);

  const matrix tokens  = as_matrix(token_values.data().get(), token_values.size());
  const matrix sorted  = as_matrix(sorted_values.data().get(), sorted_values.size());
  const matrix results = as_matrix(result_values.data().get(), result_values.size());
  const positions token_at(token_list.data().get(), data.slots);
  const positions slot_at(slot_list.data().get(), data.slots);
  const routes position_of(position_list.data().get(), 4096);

  std::vector<bf16> on_host(sorted_values.size());
  const auto run = [&](const std::string& name, int rows, matrix output, auto work) {
    check(cudaMemset(output.data(), unwritten, data.bytes()));
    report(name, rows, work, example::finish_kernels);
    check(cudaMemcpy(on_host.data(), output.data(), data.bytes(), cudaMemcpyDeviceToHost));
    return on_host.data();
  };
  const auto permute = [&](const std::string& suffix, auto gather, auto fan_out, auto scatter) {
    data.check_sorted(run("gather" + suffix, data.routed + data.slots, sorted, gather), 0);
    data.check_sorted(run("scatter" + suffix + ", n x 8", 4096 + data.routed, sorted, fan_out), unwritten);
    data.check_results(run("scatter" + suffix, 2 * data.routed, results, scatter));
  };

  permute(
    "_async",
    [&] { move_tiles_on_gpu<step::gather>(sorted, tokens, token_at); },
    [&] { move_tiles_on_gpu<step::scatter>(tokens, sorted, position_of); },
    [&] { move_tiles_on_gpu<step::scatter>(sorted, results, slot_at); });

  const cuda::stream_ref stream{cudaStreamLegacy};
  const bx::options options{bx::index_policy::padding(-1)};
  permute(
    "_rows",
    [&] { bx::gather_rows(stream, sorted, tokens, token_at, options); },
    [&] { bx::scatter_rows(stream, sorted, tokens, position_of, options); },
    [&] { bx::scatter_rows(stream, results, sorted, slot_at, options); });

  run("memcpy", 2 * data.slots, results, [&] {
    check(cudaMemcpyAsync(results.data(), sorted.data(), data.bytes(), cudaMemcpyDeviceToDevice));
  });
  std::puts("A gather reads each token 8 times, partly from L2, so its rate can pass memcpy's. Compare the times.");
}

void run()
{
  example::has_gpu() ? run_on_gpu() : run_on_host();
  std::puts("Every byte is right.");
}

int main()
{
  return example::exit_code_of(run);
}
