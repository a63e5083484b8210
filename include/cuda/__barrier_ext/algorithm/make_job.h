//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_ALGORITHM_MAKE_JOB_H
#define _CUDA___BARRIER_EXT_ALGORITHM_MAKE_JOB_H

// Checks the rows and indices of a launcher, before anything is launched.

#include <cuda/__barrier_ext/algorithm/overlap.h>
#include <cuda/__barrier_ext/algorithm/row_job.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/index_policy.h>
#include <cuda/__barrier_ext/support/indices.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/__barrier_ext/support/row_pair.h>
#include <cuda/__barrier_ext/support/rows.h>
#include <cuda/std/cstddef>
#include <cuda/std/limits>
#include <cuda/std/type_traits>

#if _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

//! The first `__count` rows. The pitch of a lone row means nothing, and must not narrow the words.
template <class _Byte>
[[nodiscard]] _BARRIER_EXT_HOST_API rows_view<_Byte> __first_rows(rows_view<_Byte> __rows,
                                                                  ::cuda::std::ptrdiff_t __count) noexcept
{
  return {__rows.data(), __count, __rows.width(), __count > 1 ? __rows.stride() : __rows.width()};
}

//! A source that repeats one row can have more bytes than memory has.
_BARRIER_EXT_HOST_API inline void
__check_total(__requirement __check, ::cuda::std::ptrdiff_t __count, ::cuda::std::ptrdiff_t __row_bytes)
{
  __check(__row_bytes == 0 || __count <= ::cuda::std::numeric_limits<::cuda::std::ptrdiff_t>::max() / __row_bytes,
          "indices",
          "ask for %lld rows of %lld bytes, which is 2^63 bytes or more",
          __count,
          __row_bytes);
}

template <class _Job, class _Dst, class _Src, class _Indices>
[[nodiscard]] _BARRIER_EXT_HOST_API _Job
__make_job(const _Dst& __dst, const _Src& __src, const _Indices& __indices, index_policy __policy)
{
  static_assert(::cuda::std::is_trivially_copyable_v<_Indices>,
                "cuda::barrier_ext: a kernel gets a copy of the indices, so pass a view, such as cuda::std::span");
  static_assert(!_Job::__gathers || !__fans_out<_Indices>,
                "cuda::barrier_ext: only a scatter takes a rank-2 mdspan of indices");

  const __requirement __check{_Job::__function()};
  const __argument_names __names = _Job::__names();

  const auto __given = ::cuda::barrier_ext::__pair_rows(__check, __names, __dst, __src);
  const _Job __whole{{__given.__dst_, __given.__src_}, __indices, __policy};
  ::cuda::barrier_ext::__check_units(__check, __names, __given, _Job::__writer::__unit);
  ::cuda::barrier_ext::__check_indices(
    __check, __indices, _Job::__gathers ? __names.__dst_ : __names.__src_, __whole.__dense_rows());
  // Called from a host function, so that a `size()` that works only on the device does not compile.
  static_cast<void>(__indices.size());
  const auto __count  = ::cuda::barrier_ext::__index_rows(__indices);
  const auto __memory = ::cuda::barrier_ext::__index_memory(__indices);

  ::cuda::barrier_ext::__check_total(__check, __count, __whole.__row_bytes());

  // Rows of the dense side that have no index are never touched, so they may overlap anything.
  const auto __to =
    ::cuda::barrier_ext::__first_rows(__whole.__rows_.__dst_, _Job::__gathers ? __count : __whole.__table_rows());
  const auto __from =
    ::cuda::barrier_ext::__first_rows(__whole.__rows_.__src_, _Job::__gathers ? __whole.__table_rows() : __count);
  __check(!::cuda::barrier_ext::__share_bytes(__to, __from),
          __names.__dst_,
          _Job::__gathers ? "shares bytes with table" : "shares bytes with src");
  __check(!::cuda::barrier_ext::__share_bytes(__to, ::cuda::barrier_ext::__as_bytes<const unsigned char, 1>(__memory)),
          __names.__dst_,
          "shares bytes with indices");
  return {{__to, __from}, __indices, __policy};
}

template <class _Dst, class _Src>
[[nodiscard]] _BARRIER_EXT_HOST_API __copy_job __make_copy_job(const _Dst& __dst, const _Src& __src)
{
  const __requirement __check{__copy_job::__function()};
  const auto __given = ::cuda::barrier_ext::__pair_rows(__check, __copy_job::__names(), __dst, __src);
  ::cuda::barrier_ext::__check_same_count(__check, __given);

  const ::cuda::std::ptrdiff_t __count = __given.__dst_.count();
  const auto __to                      = ::cuda::barrier_ext::__first_rows<unsigned char>(__given.__dst_, __count);
  const auto __from = ::cuda::barrier_ext::__first_rows<const unsigned char>(__given.__src_, __count);
  __check(!::cuda::barrier_ext::__share_bytes(__to, __from), "dst", "shares bytes with src");

  // Rows with no gaps on either side are one long row, which may allow wider words.
  if (__to.stride() == __to.width() && __from.stride() == __to.width())
  {
    const ::cuda::std::ptrdiff_t __bytes = __count * __to.width();
    return {{::cuda::barrier_ext::rows(__to.data(), 1, __bytes), ::cuda::barrier_ext::rows(__from.data(), 1, __bytes)},
            {},
            {}};
  }
  return {{__to, __from}, {}, {}};
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_CUDA() && _BARRIER_EXT_HAS_HOST()

#endif // _CUDA___BARRIER_EXT_ALGORITHM_MAKE_JOB_H
