//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PIPELINE_MARKS_H
#define _CUDA___BARRIER_EXT_PIPELINE_MARKS_H

// A checked build keeps a mark for each role, which says where it has finished. A thread that would wait in vain can so
// say why. The marks lie at both ends of the state and carry a seal, so they also show a write that has run into it.

#include <cuda/__barrier_ext/cluster/peers.h>
#include <cuda/__barrier_ext/pipeline/cursor.h>
#include <cuda/__barrier_ext/pipeline/hand_over.h>
#include <cuda/__barrier_ext/pipeline/stage.h>
#include <cuda/__barrier_ext/pipeline/state.h>
#include <cuda/__barrier_ext/support/check.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/atomic>
#include <cuda/std/cstdint>

_BARRIER_EXT_BEGIN_NAMESPACE

//! A mark holds, from the top: 20 bits of seal, 12 for the role's number of teams, and 32 for its last place or 0.
class __marks
{
  using __atomic = ::cuda::atomic_ref<::cuda::std::uint64_t, ::cuda::thread_scope_device>;

  static constexpr ::cuda::std::uint64_t __seal = 0xBA22E;

  __ring __ring_;
  bool __kept_ = _BARRIER_EXT_IS_CHECKED(); //!< Whether the code that made the pipeline was checked.

  [[nodiscard]] _BARRIER_EXT_API static constexpr ::cuda::std::uint32_t __finished_at(__cursor __place) noexcept
  {
    return 1 + __place.__code();
  }

  [[nodiscard]] _BARRIER_EXT_API static constexpr const char* __name_of(__role __who) noexcept
  {
    return __who == __role::__producer ? "producers" : "consumers";
  }

  [[nodiscard]] _BARRIER_EXT_API static ::cuda::std::uint64_t __load(::cuda::std::uint64_t* __mark) noexcept
  {
    return __atomic(*__mark).load(::cuda::std::memory_order_relaxed);
  }

  [[nodiscard]] _BARRIER_EXT_API bool __enabled() const noexcept
  {
    return _BARRIER_EXT_IS_CHECKED() && __kept_;
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint64_t __read(__assertion __check, __role __who) const noexcept
  {
    const ::cuda::std::uint64_t __mark = __load(__ring_.__mark_of(__who));
    __check(__mark >> 44 == __seal, "state", "was overwritten while the pipeline was live");
    return __mark;
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint32_t __last_place(__assertion __check, __role __who) const noexcept
  {
    return static_cast<::cuda::std::uint32_t>(__read(__check, __who));
  }

public:
  _BARRIER_EXT_API explicit __marks(__ring __state) noexcept
      : __ring_(__state)
  {}

  //! One thread calls it, between syncs.
  _BARRIER_EXT_API void __reset(__role __who, ::cuda::std::uint32_t __teams) const noexcept
  {
    if (__enabled())
    {
      __atomic(*__ring_.__mark_of(__who))
        .store(__seal << 44 | ::cuda::std::uint64_t{__teams % 4096} << 32, ::cuda::std::memory_order_relaxed);
    }
  }

  //! With another number of stages or another address, the first block has no such mark here.
  _BARRIER_EXT_API void __check_like_first_block(__assertion __check, __role __who) const noexcept
  {
    __check(!__enabled()
              || __load(::cuda::barrier_ext::__in_peer(__ring_.__mark_of(__who), 0)) >> 32
                   == __read(__check, __who) >> 32,
            "arguments",
            "must be the same in every block of the cluster, but differ from the first block's");
  }

  //! Checks that `__who` can still hand over the stage at `__place`. Roles are never two laps apart, so a code is enough.
  _BARRIER_EXT_API void __check_coming(__assertion __check, __role __who, __cursor __place) const noexcept
  {
    if (__enabled())
    {
      const ::cuda::std::uint32_t __producers = __last_place(__check, __role::__producer);
      const ::cuda::std::uint32_t __consumers = __last_place(__check, __role::__consumer);
      __check((__who == __role::__producer ? __producers : __consumers) != __finished_at(__place),
              __name_of(__who),
              "have finished, and will never hand over stage %lld",
              __place.__index_);
    }
  }

  //! Tells every block that a thread of `__who` has handed over all stages before `__place`, and no more.
  template <pipeline_scope _Scope>
  _BARRIER_EXT_API void __finish(__assertion __check, __role __who, __cursor __place) const noexcept
  {
    for (::cuda::std::uint32_t __rank = 0; __enabled() && __rank < ::cuda::barrier_ext::__blocks_in<_Scope>(); ++__rank)
    {
      const ::cuda::std::uint64_t __after = __read(__check, __who) >> 32 << 32 | __finished_at(__place);
      ::cuda::std::uint64_t* __mark       = __ring_.__mark_of(__who);
      if constexpr (_Scope == pipeline_scope::cluster)
      {
        __mark = ::cuda::barrier_ext::__in_peer(__mark, __rank);
      }
      const auto __before =
        static_cast<::cuda::std::uint32_t>(__atomic(*__mark).exchange(__after, ::cuda::std::memory_order_relaxed));
      __check(__before == 0 || __before == __finished_at(__place),
              __name_of(__who),
              "have handed over different numbers of stages");
    }
  }

  //! After the sync of `finish`, which a sync of the user's could have met.
  _BARRIER_EXT_API void __check_finished(__assertion __check, __role __who) const noexcept
  {
    __check(!__enabled() || __last_place(__check, __who) != 0,
            __name_of(__who),
            "have synced the whole group elsewhere, after other threads had finished");
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PIPELINE_MARKS_H
