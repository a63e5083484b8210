//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PIPELINE_MARKS_H
#define _CUDA___BARRIER_EXT_PIPELINE_MARKS_H

// A checked build keeps a mark for each role, which says where it has quit. A thread that would wait in vain can so say
// why. The marks lie at both ends of the state and carry a seal, so they also show a write that has run into it.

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

class __marks
{
  using __atomic = ::cuda::atomic_ref<::cuda::std::uint64_t, ::cuda::thread_scope_device>;

  static constexpr ::cuda::std::uint64_t __running = ::cuda::std::uint64_t{0xBA221E2F}
                                                     << 32; //!< The seal, and no place.

  __ring __ring_;
  bool __kept_ = _BARRIER_EXT_IS_CHECKED(); //!< Whether the code that made the pipeline was checked.

  [[nodiscard]] _BARRIER_EXT_API static constexpr ::cuda::std::uint64_t __quit_at(__cursor __place) noexcept
  {
    return __running + 1 + __place.__code();
  }

  [[nodiscard]] _BARRIER_EXT_API bool __enabled() const noexcept
  {
    return _BARRIER_EXT_IS_CHECKED() && __kept_;
  }

  [[nodiscard]] _BARRIER_EXT_API ::cuda::std::uint64_t __read(__assertion __check, __role __who) const noexcept
  {
    const ::cuda::std::uint64_t __mark = __atomic(*__ring_.__mark_of(__who)).load(::cuda::std::memory_order_relaxed);
    __check(__mark >> 32 == __running >> 32, "state", "was overwritten while the pipeline was live");
    return __mark;
  }

public:
  _BARRIER_EXT_API explicit __marks(__ring __state) noexcept
      : __ring_(__state)
  {}

  //! One thread calls it, between syncs.
  _BARRIER_EXT_API void __reset() const noexcept
  {
    if (__enabled())
    {
      __atomic(*__ring_.__mark_of(__role::__producer)).store(__running, ::cuda::std::memory_order_relaxed);
      __atomic(*__ring_.__mark_of(__role::__consumer)).store(__running, ::cuda::std::memory_order_relaxed);
    }
  }

  _BARRIER_EXT_API void __check_seals(__assertion __check) const noexcept
  {
    if (__enabled())
    {
      static_cast<void>(__read(__check, __role::__producer));
      static_cast<void>(__read(__check, __role::__consumer));
    }
  }

  //! Checks that `__who` can still hand over the stage at `__place`. Roles are never two laps apart, so a code is enough.
  _BARRIER_EXT_API void __check_coming(__assertion __check, __role __who, __cursor __place) const noexcept
  {
    __check_seals(__check);
    __check(!__enabled() || __read(__check, __who) != __quit_at(__place),
            __who == __role::__producer ? "a producer" : "a consumer",
            "has quit, and will never hand over stage %lld",
            __place.__index_);
  }

  //! Tells every block that a thread of `__who` has handed over all stages before `__place`, and no more.
  template <pipeline_scope _Scope>
  _BARRIER_EXT_API void __quit(__assertion __check, __role __who, __cursor __place) const noexcept
  {
    __check_seals(__check);
    for (::cuda::std::uint32_t __rank = 0; __enabled() && __rank < ::cuda::barrier_ext::__blocks_in<_Scope>(); ++__rank)
    {
      ::cuda::std::uint64_t* __mark = __ring_.__mark_of(__who);
      if constexpr (_Scope == pipeline_scope::cluster)
      {
        __mark = ::cuda::barrier_ext::__in_peer(__mark, __rank);
      }
      const ::cuda::std::uint64_t __before =
        __atomic(*__mark).exchange(__quit_at(__place), ::cuda::std::memory_order_relaxed);
      __check(__before == __running || __before == __quit_at(__place),
              __who == __role::__producer ? "producers" : "consumers",
              "have handed over different numbers of stages");
    }
  }
};

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PIPELINE_MARKS_H
