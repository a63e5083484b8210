//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// All blocks reduce into block 0 at once: by bulk instructions, by atomics, and by both on the same elements.

// UNSUPPORTED: nvrtc, force-tile, pre-sm-90
// runs-on: device

#include "../support/cluster.h"
#include "../support/reductions.h"

struct reduce_into_first
{
  //! Odd ranks shift their source by `skew` elements, which leaves them no bulk instruction.
  template <class R>
  __device__ static void check(test::region to, int skew, bool level_1)
  {
    using T          = typename R::type;
    const auto block = cooperative_groups::this_thread_block();
    const int rank   = static_cast<int>(test::own_rank());
    const int blocks = static_cast<int>(test::cluster_blocks());
    T* const dst     = reinterpret_cast<T*>(test::shared().bytes);
    T* const src     = reinterpret_cast<T*>(test::shared().bytes + test::shared_size / 2);
    const test::region from{to.offset + rank % 2 * skew, to.count, to.width, to.pitch};
    const int first_sender = level_1 ? 1 : 0;
    for (int i = static_cast<int>(threadIdx.x); i < to.extent(); i += static_cast<int>(blockDim.x))
    {
      dst[i]           = R::old_value(i);
      const int inside = i - from.start();
      src[i]           = R::source_value(rank * to.count + inside / to.pitch, inside % to.pitch);
    }

    test::barrier& bar = bx::barrier_init_cluster(block, test::shared().storage[0], blocks - first_sender);
    const bx::peer_barrier first(bar, 0);
    if (!level_1)
    {
      bx::reduce_to_peer_async(block, R::view(to, dst), R::view(from, src), typename R::op{}, first);
      bx::barrier_arrive(block, first);
    }
    else if (rank != 0 && bx::elect_one(block))
    {
      bx::barrier_arrive_tx(first,
                            bx::cp_reduce_async_bulk_shared_to_peer(
                              dst + to.start(), src + from.start(), to.width * R::size, typename R::op{}, first));
    }

    if (rank == 0)
    {
      bx::barrier_wait_parity_cluster(bar, false);
    }
    for (int i = to.extent() - 1 - static_cast<int>(threadIdx.x); i >= 0; i -= static_cast<int>(blockDim.x))
    {
      const int inside   = i - to.start();
      const bool reduced = rank == 0 && inside >= 0 && inside % to.pitch < to.width && inside / to.pitch < to.count;
      T expected         = R::old_value(i);
      for (int sender = first_sender; reduced && sender < blocks; ++sender)
      {
        expected = R::apply(expected, R::source_value(sender * to.count + inside / to.pitch, inside % to.pitch));
      }
      assert(dst[i] == expected);
    }
    bx::barrier_destroy_cluster(block, &bar);
  }

  template <class R>
  __device__ void operator()(R) const
  {
    const test::region shapes[] = {
      test::range(0, 800), test::range(0, 800), test::range(1, 301), {0, 5, 64, 72}, {1, 5, 33, 40}};
#pragma unroll 1
    for (int i = 0; i < test::effort(100, 5); ++i)
    {
      check<R>(shapes[i % 5], i % 5 == 0 ? 0 : i / 5 % 2, i % 5 == 0);
    }
  }
};

__global__ void reduce()
{
  using test::i32;
  using test::u32;
  test::for_each_of(test::on<cuda::std::plus<>, i32, u32, test::u64>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::minimum<>, i32, u32>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::maximum<>, i32, u32>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::std::bit_and<>, u32>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::std::bit_or<>, i32>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::std::bit_xor<>, u32>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::ptx::op_inc_t, u32>{}, reduce_into_first{});
  test::for_each_of(test::on<cuda::ptx::op_dec_t, u32>{}, reduce_into_first{});
}

void run()
{
  for (const unsigned size : {2, 4})
  {
    test::run_clusters(reduce, test::effort(32, 1), size, 128);
  }
}

int main(int, char**)
{
  NV_IF_TARGET(NV_IS_HOST, (if (test::has_gpu()) { run(); }))
  return 0;
}
