//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PIPELINE_MAKE_PIPELINE_H
#define _CUDA___BARRIER_EXT_PIPELINE_MAKE_PIPELINE_H

// The start and the end of a `bulk_pipeline`.

#include <cuda/__barrier_ext/barrier/elect_one.h>
#include <cuda/__barrier_ext/barrier/fence.h>
#include <cuda/__barrier_ext/barrier/lifetime.h>
#include <cuda/__barrier_ext/cluster/lifetime.h>
#include <cuda/__barrier_ext/cluster/peers.h>
#include <cuda/__barrier_ext/pipeline/bulk_pipeline.h>
#include <cuda/__barrier_ext/pipeline/cursor.h>
#include <cuda/__barrier_ext/pipeline/hand_over.h>
#include <cuda/__barrier_ext/pipeline/pipeline_group.h>
#include <cuda/__barrier_ext/pipeline/stage.h>
#include <cuda/__barrier_ext/pipeline/state.h>
#include <cuda/__barrier_ext/ptx/address_space.h>
#include <cuda/__barrier_ext/support/check.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/group.h>
#include <cuda/std/__utility/exchange.h>
#include <cuda/std/__utility/forward.h>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! @brief A `bulk_pipeline` that owns its barriers, and finishes at the end of its scope.
//! @tparam _Group A reference, unless the group was a temporary.
template <pipeline_scope _Scope, class _Group>
class scoped_bulk_pipeline : public bulk_pipeline<_Scope>
{
  _Group __group_;

  _BARRIER_EXT_API void __sync_scope() const noexcept
  {
    if constexpr (_Scope == pipeline_scope::cluster)
    {
      ::cuda::barrier_ext::__sync_cluster();
    }
    else
    {
      ::cuda::barrier_ext::__sync(__group_);
    }
  }

  //! One thread starts them all, as a warp would run its lanes' `mbarrier.init` one after another anyway.
  _BARRIER_EXT_API void __start_barriers(__assertion __check) const noexcept
  {
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint32_t __i = 0; __i < this->stages(); ++__i)
    {
      __start_pair(__check, __i, ::cuda::barrier_ext::__blocks_in<_Scope>());
    }
    __start_pair(__check, this->stages(), 1);
    this->__marks_.__reset(__role::__producer, this->__producers_.__teams());
    this->__marks_.__reset(__role::__consumer, this->__consumers_.__teams());
  }

  _BARRIER_EXT_API void
  __start_pair(__assertion __check, ::cuda::std::uint32_t __pair, ::cuda::std::ptrdiff_t __blocks) const noexcept
  {
    const __ring __state = this->__ring_;
    ::cuda::barrier_ext::__start(
      __check, &__state.__barrier_of(__role::__producer, __pair), this->__producers_.__teams() * __blocks);
    ::cuda::barrier_ext::__start(
      __check, &__state.__barrier_of(__role::__consumer, __pair), this->__consumers_.__teams() * __blocks);
  }

  //! Waits for the last commit of each stage, which consumers may not have done.
  _BARRIER_EXT_API void __drain(__assertion __check) const noexcept
  {
    const __cursor __next = this->__producer_.__at_;
    _BARRIER_EXT_NO_UNROLL
    for (::cuda::std::uint32_t __i = 0; __i < this->stages(); ++__i)
    {
      const __cursor __this_lap{__i, __next.__parity_};
      this->__await(__check, __role::__producer, __i < __next.__index_ ? __this_lap : __this_lap.__lap_before());
    }
  }

public:
  _BARRIER_EXT_EXEC_CHECK_DISABLE
  _BARRIER_EXT_API
  scoped_bulk_pipeline(_Group&& __group, __ring __state, rank_range __producers, rank_range __consumers) noexcept
      : bulk_pipeline<_Scope>(::cuda::barrier_ext::__member_of(__group),
                              ::cuda::barrier_ext::__lead_rank_in(__group),
                              __state,
                              __producers,
                              __consumers)
      , __group_(::cuda::std::forward<_Group>(__group))
  {
    const __assertion __check{"make_bulk_pipeline"};
    const __member __self = ::cuda::barrier_ext::__member_of(__check, __group_);
    if constexpr (_Scope == pipeline_scope::cluster)
    {
      ::cuda::barrier_ext::__check_whole_block(__check, __self);
    }
    ::cuda::barrier_ext::__check_ranks(__check, "producers", __producers, __self.__size_);
    ::cuda::barrier_ext::__check_ranks(__check, "consumers", __consumers, __self.__size_);
    ::cuda::barrier_ext::__check_space(__check, "state", __state.__memory_, __space::__shared);

    // The state and the stages may have been data until now.
    ::cuda::barrier_ext::fence_proxy_async_shared_cta();
    ::cuda::barrier_ext::__sync(__group_);
    if (::cuda::barrier_ext::__elect(__self))
    {
      __start_barriers(__check);
    }
    __sync_scope();
    if constexpr (_Scope == pipeline_scope::cluster)
    {
      this->__marks_.__check_like_first_block(__check, __role::__producer);
      this->__marks_.__check_like_first_block(__check, __role::__consumer);
    }
  }

  _BARRIER_EXT_EXEC_CHECK_DISABLE
  _BARRIER_EXT_API ~scoped_bulk_pipeline()
  {
    finish();
  }

  //! @brief Waits for all loads and for all of the scope's threads, and ends the barriers. The state and the stages are
  //! then free for any use, and the block may end. Every member calls it; a second call does nothing.
  //! @pre An acquired stage was committed, and stores from the stages have read them.
  //! @pre All producers have made as many commits, and all consumers as many releases.
  //! @pre Once one thread may have got here, as by `return`, no other syncs the whole group or cluster elsewhere.
  _BARRIER_EXT_API void finish() noexcept
  {
    if (!::cuda::std::exchange(this->__live_, false))
    {
      return;
    }
    const __assertion __check{"bulk_pipeline::finish"};
    this->__producer_.__check_committed(__check);
    if (this->is_consumer())
    {
      this->__marks_.template __finish<_Scope>(__check, __role::__consumer, this->__consumer_);
    }
    if (this->is_producer())
    {
      this->__marks_.template __finish<_Scope>(__check, __role::__producer, this->__producer_.__at_);
      __drain(__check);
    }
    __sync_scope();
    this->__marks_.__check_finished(__check, __role::__producer);
    this->__marks_.__check_finished(__check, __role::__consumer);
    // No election, as the lanes of one warp may finish at different places in the code.
    if (::cuda::barrier_ext::__member_of(__group_).__rank_ == 0)
    {
      ::cuda::barrier_ext::__end_all(__check,
                                     ::cuda::barrier_ext::__member_of(single_thread{}),
                                     this->__ring_.__barriers(),
                                     this->__ring_.__barrier_count());
    }
    ::cuda::barrier_ext::fence_proxy_async_shared_cta();
    ::cuda::barrier_ext::__sync(__group_);
  }
};

//! @brief Starts a pipeline, and syncs its scope. Every member of `__group` calls it with the same arguments.
//!
//! The two ranges may overlap, and may leave members out. At cluster scope the group is the whole block, and every block
//! makes the call with the same ranges, and with the same state at the same address.
//!
//! @param __group If it is an lvalue, it must outlive the pipeline.
//! @param __state A `bulk_pipeline_state` in shared memory, or a `pipeline_memory`.
template <pipeline_scope _Scope = pipeline_scope::block, class _Group>
[[nodiscard]] _BARRIER_EXT_API scoped_bulk_pipeline<_Scope, _Group>
make_bulk_pipeline(_Group&& __group, __ring __state, rank_range __producers, rank_range __consumers) noexcept
{
  return {::cuda::std::forward<_Group>(__group), __state, __producers, __consumers};
}

//! @brief As above. The first `__producer_count` members produce, and the others consume.
template <pipeline_scope _Scope = pipeline_scope::block, class _Group>
[[nodiscard]] _BARRIER_EXT_API scoped_bulk_pipeline<_Scope, _Group>
make_bulk_pipeline(_Group&& __group, __ring __state, ::cuda::std::ptrdiff_t __producer_count) noexcept
{
  const ::cuda::std::ptrdiff_t __size = ::cuda::barrier_ext::__member_of(__group).__size_;
  return {::cuda::std::forward<_Group>(__group),
          __state,
          {0, __producer_count},
          {__producer_count, __size - __producer_count}};
}

//! @brief As above. Every member both produces and consumes.
template <pipeline_scope _Scope = pipeline_scope::block, class _Group>
[[nodiscard]] _BARRIER_EXT_API scoped_bulk_pipeline<_Scope, _Group> make_bulk_pipeline(_Group&& __group,
                                                                                       __ring __state) noexcept
{
  const rank_range __all{0, ::cuda::barrier_ext::__member_of(__group).__size_};
  return {::cuda::std::forward<_Group>(__group), __state, __all, __all};
}

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PIPELINE_MAKE_PIPELINE_H
