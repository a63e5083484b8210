//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_CACHE_HINT_H
#define _CUDA___BARRIER_EXT_PTX_CACHE_HINT_H

#include <cuda/__barrier_ext/support/check.h>
#include <cuda/__barrier_ext/support/config.h>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>

#if _BARRIER_EXT_HAS_CUDA()
#  include <cuda/annotated_ptr>
#endif // _BARRIER_EXT_HAS_CUDA()

_BARRIER_EXT_BEGIN_NAMESPACE

//! The operand of `.L2::cache_hint`, if there is one. Only a GPU can make it, as its encoding is not documented.
struct __l2_policy
{
  bool __present_;
  ::cuda::std::uint64_t __bits_;
};

//! @brief How long L2 should keep the global side of a copy. It never changes a result.
//!
//! It can be made on the host and passed to a kernel. Only bulk instructions carry it.
class cache_hint
{
  enum class __kind : unsigned char
  {
    __none,
    __first,
    __last,
    __normal,
    __property
  };

  ::cuda::std::uint64_t __property_ = 0;
  float __fraction_                 = 1;
  __kind __kind_                    = __kind::__none;

  _BARRIER_EXT_API constexpr cache_hint(const char* __function, __kind __which, float __fraction) noexcept
      : __fraction_(__fraction)
      , __kind_(__which)
  {
    if (!(__fraction > 0 && __fraction <= 1))
    {
      const __assertion __check{__function};
      const double __size = __fraction < 0 ? -__fraction : __fraction;
      __check(__size < 1e9, "fraction", "must be above 0 and at most 1, but is huge or NaN");
      const auto __millionths = static_cast<long long>(__size * 1e6);
      __check(false,
              "fraction",
              __fraction < 0 ? "must be above 0 and at most 1, but is -%lld.%06lld"
                             : "must be above 0 and at most 1, but is %lld.%06lld",
              __millionths / 1000000,
              __millionths % 1000000);
    }
  }

#if _BARRIER_EXT_HAS_PTX()
  //! Needs sm_80.
  [[nodiscard]] _BARRIER_EXT_DEVICE_API __l2_policy __create_policy() const noexcept
  {
    ::cuda::std::uint64_t __bits = 0;
    switch (__kind_)
    {
      case __kind::__none:
        // With `-rdc`, nvcc would load the value of `{}` from global memory, and so keep both forms of an instruction.
        break;
      case __kind::__first:
        asm("createpolicy.fractional.L2::evict_first.b64 %0, %1;" : "=l"(__bits) : "f"(__fraction_));
        break;
      case __kind::__last:
        asm("createpolicy.fractional.L2::evict_last.b64 %0, %1;" : "=l"(__bits) : "f"(__fraction_));
        break;
      case __kind::__normal:
        asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(__bits));
        break;
      case __kind::__property:
        asm("createpolicy.cvt.L2.b64 %0, %1;" : "=l"(__bits) : "l"(__property_));
        break;
    }
    return {__kind_ != __kind::__none, __bits};
  }
#elif _BARRIER_EXT_IS_SIMULATED()
  [[nodiscard]] __l2_policy __create_policy() const noexcept
  {
    return {__kind_ != __kind::__none,
            __property_ + static_cast<::cuda::std::uint64_t>(__fraction_)}; // Nothing reads the bits.
  }
#endif // _BARRIER_EXT_HAS_PTX()

public:
  //! @brief No hint.
  cache_hint() = default;

#if _BARRIER_EXT_HAS_CUDA()
  //! @brief From a `cuda::access_property`, or its tag `global`, `normal`, `streaming` or `persisting`.
  template <class _Property,
            ::cuda::std::enable_if_t<::cuda::std::is_convertible_v<_Property, ::cuda::access_property>, int> = 0>
  _BARRIER_EXT_API constexpr cache_hint(_Property __property) noexcept
      : __property_(static_cast<::cuda::std::uint64_t>(::cuda::access_property(__property)))
      , __kind_(__kind::__property)
  {}
#endif // _BARRIER_EXT_HAS_CUDA()

  //! @brief For data that is used once: this share of it is the first to leave L2.
  //! @pre `__fraction` is above 0 and at most 1.
  [[nodiscard]] _BARRIER_EXT_API static constexpr cache_hint evict_first(float __fraction = 1) noexcept
  {
    return {"cache_hint::evict_first", __kind::__first, __fraction};
  }

  //! @brief For data that is used again: this share of it is the last to leave L2.
  //! @pre `__fraction` is above 0 and at most 1.
  [[nodiscard]] _BARRIER_EXT_API static constexpr cache_hint evict_last(float __fraction = 1) noexcept
  {
    return {"cache_hint::evict_last", __kind::__last, __fraction};
  }

  //! @brief The priority that data has by default.
  [[nodiscard]] _BARRIER_EXT_API static constexpr cache_hint evict_normal() noexcept
  {
    return {"cache_hint::evict_normal", __kind::__normal, 1};
  }

  [[nodiscard]] _BARRIER_EXT_API __l2_policy __policy() const noexcept
  {
    NV_IF_ELSE_TARGET(NV_PROVIDES_SM_90, (return __create_policy();), (return {};))
  }
};

//! For an overload that takes a hint in place of another optional argument. `{}` still means that other argument.
template <class _Hint>
using __if_cache_hint = ::cuda::std::enable_if_t<::cuda::std::is_convertible_v<_Hint, cache_hint>, int>;

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PTX_CACHE_HINT_H
