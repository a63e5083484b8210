//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_REDUCE_H
#define _CUDA___BARRIER_EXT_PTX_REDUCE_H

// The instructions of each reduction. `cuda::ptx` has no `red`, no bulk one with `.L2::cache_hint`, and in CCCL 2.8
// none for half precision. The generic `atom` of `cuda::atomic_ref` is no substitute for `red`: it waits for a reply
// from memory, and takes no vectors.

#include <cuda/__barrier_ext/config/macros.h>
#include <cuda/__barrier_ext/ptx/address_space.h>
#include <cuda/__barrier_ext/ptx/l2_policy.h>
#include <cuda/__barrier_ext/types/reduction.h>
#include <cuda/__barrier_ext/types/word.h>
#include <cuda/ptx>
#include <cuda/std/cstdint>

#if _BARRIER_EXT_HAS_PTX()

_BARRIER_EXT_BEGIN_NAMESPACE

// clang-format off

// Needs sm_90.
#  define _BARRIER_EXT_BULK(_Op, _Tp, _Spelling)                                                                      \
    _BARRIER_EXT_DEVICE_API inline void __bulk_reduce(__reduction<::cuda::ptx::_Op, _Tp>, void* __dst,                \
      const void* __src, ::cuda::std::uint32_t __size, __l2_policy __policy) noexcept                                 \
    {                                                                                                                 \
      const auto __to   = ::cuda::barrier_ext::__global_address(__dst);                                               \
      const auto __from = ::cuda::barrier_ext::__shared_address(__src);                                               \
      if (__policy.__present_)                                                                                        \
      {                                                                                                               \
        asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group.L2::cache_hint" _Spelling                    \
                     " [%0], [%1], %2, %3;" : : "l"(__to), "r"(__from), "r"(__size), "l"(__policy.__bits_) : "memory"); \
        return;                                                                                                       \
      }                                                                                                               \
      asm volatile("cp.reduce.async.bulk.global.shared::cta.bulk_group" _Spelling                                     \
                   " [%0], [%1], %2;" : : "l"(__to), "r"(__from), "r"(__size) : "memory");                            \
    }

// A relaxed atomic at GPU scope for each element of a word. Vectors, bf16, and all of f16 but its addition need sm_90.
// `_Operand` picks from the word's 32-bit parts, %1 to %4, and from the same bits as `__wide`, `__low` and `__high`.
#  define _BARRIER_EXT_RED(_Op, _Tp, _Size, _Spelling, _Operand)                                                      \
    _BARRIER_EXT_DEVICE_API inline void __red(__reduction<::cuda::ptx::_Op, _Tp>, void* __dst,                        \
      __word<_Size> __value) noexcept                                                                                 \
    {                                                                                                                 \
      asm volatile("{ .reg .b64 __wide; mov.b64 __wide, {%1, %2}; .reg .b16 __low, __high; mov.b32 {__low, __high}, %1;" \
                   " red.relaxed.gpu.global" _Spelling " [%0], " _Operand "; }"                                       \
                   :                                                                                                  \
                   : "l"(::cuda::barrier_ext::__global_address(__dst)),                                               \
                     "r"(__value.__part_or_zero(0)), "r"(__value.__part_or_zero(1)),                                  \
                     "r"(__value.__part_or_zero(2)), "r"(__value.__part_or_zero(3))                                   \
                   : "memory");                                                                                       \
    }

#  define _BARRIER_EXT_32(_Op, _Tp, _Spelling)                                                                        \
    _BARRIER_EXT_BULK(_Op, _Tp, _Spelling)                                                                            \
    _BARRIER_EXT_RED(_Op, _Tp, 4, _Spelling, "%1")

#  define _BARRIER_EXT_64(_Op, _Tp, _Spelling)                                                                        \
    _BARRIER_EXT_BULK(_Op, _Tp, _Spelling)                                                                            \
    _BARRIER_EXT_RED(_Op, _Tp, 8, _Spelling, "__wide")

#  define _BARRIER_EXT_16(_Op, _Tp, _Spelling, _Name, _Type)                                                          \
    _BARRIER_EXT_BULK(_Op, _Tp, _Spelling)                                                                            \
    _BARRIER_EXT_RED(_Op, _Tp, 8, _Name ".noftz.v2" _Type "x2", "{%1, %2}")                                           \
    _BARRIER_EXT_RED(_Op, _Tp, 16, _Name ".noftz.v4" _Type "x2", "{%1, %2, %3, %4}")

_BARRIER_EXT_32(op_add_t,    ::cuda::std::int32_t,  ".add.s32")
_BARRIER_EXT_32(op_add_t,    ::cuda::std::uint32_t, ".add.u32")
_BARRIER_EXT_64(op_add_t,    ::cuda::std::uint64_t, ".add.u64")
_BARRIER_EXT_32(op_add_t,    float,                 ".add.f32")
_BARRIER_EXT_64(op_add_t,    double,                ".add.f64")
_BARRIER_EXT_16(op_add_t,    ::__half,              ".add.noftz.f16", ".add", ".f16")
_BARRIER_EXT_16(op_add_t,    ::__nv_bfloat16,       ".add.noftz.bf16", ".add", ".bf16")
_BARRIER_EXT_32(op_min_t,    ::cuda::std::int32_t,  ".min.s32")
_BARRIER_EXT_32(op_min_t,    ::cuda::std::uint32_t, ".min.u32")
_BARRIER_EXT_64(op_min_t,    ::cuda::std::int64_t,  ".min.s64")
_BARRIER_EXT_64(op_min_t,    ::cuda::std::uint64_t, ".min.u64")
_BARRIER_EXT_16(op_min_t,    ::__half,              ".min.f16", ".min", ".f16")
_BARRIER_EXT_16(op_min_t,    ::__nv_bfloat16,       ".min.bf16", ".min", ".bf16")
_BARRIER_EXT_32(op_max_t,    ::cuda::std::int32_t,  ".max.s32")
_BARRIER_EXT_32(op_max_t,    ::cuda::std::uint32_t, ".max.u32")
_BARRIER_EXT_64(op_max_t,    ::cuda::std::int64_t,  ".max.s64")
_BARRIER_EXT_64(op_max_t,    ::cuda::std::uint64_t, ".max.u64")
_BARRIER_EXT_16(op_max_t,    ::__half,              ".max.f16", ".max", ".f16")
_BARRIER_EXT_16(op_max_t,    ::__nv_bfloat16,       ".max.bf16", ".max", ".bf16")
_BARRIER_EXT_32(op_inc_t,    ::cuda::std::uint32_t, ".inc.u32")
_BARRIER_EXT_32(op_dec_t,    ::cuda::std::uint32_t, ".dec.u32")
_BARRIER_EXT_32(op_and_op_t, ::cuda::std::uint32_t, ".and.b32")
_BARRIER_EXT_64(op_and_op_t, ::cuda::std::uint64_t, ".and.b64")
_BARRIER_EXT_32(op_or_op_t,  ::cuda::std::uint32_t, ".or.b32")
_BARRIER_EXT_64(op_or_op_t,  ::cuda::std::uint64_t, ".or.b64")
_BARRIER_EXT_32(op_xor_op_t, ::cuda::std::uint32_t, ".xor.b32")
_BARRIER_EXT_64(op_xor_op_t, ::cuda::std::uint64_t, ".xor.b64")

// A pair of f16 can be added from sm_60 on.
_BARRIER_EXT_RED(op_add_t, ::__half,        4,  ".add.noftz.f16x2",    "%1")
_BARRIER_EXT_RED(op_add_t, ::__nv_bfloat16, 4,  ".add.noftz.bf16x2",   "%1")
_BARRIER_EXT_RED(op_min_t, ::__half,        4,  ".min.noftz.v2.f16",   "{__low, __high}")
_BARRIER_EXT_RED(op_min_t, ::__nv_bfloat16, 4,  ".min.noftz.v2.bf16",  "{__low, __high}")
_BARRIER_EXT_RED(op_max_t, ::__half,        4,  ".max.noftz.v2.f16",   "{__low, __high}")
_BARRIER_EXT_RED(op_max_t, ::__nv_bfloat16, 4,  ".max.noftz.v2.bf16",  "{__low, __high}")

// Only additions have these sizes.
_BARRIER_EXT_RED(op_add_t, float,           8,  ".add.v2.f32",     "{%1, %2}")
_BARRIER_EXT_RED(op_add_t, float,           16, ".add.v4.f32",     "{%1, %2, %3, %4}")
_BARRIER_EXT_RED(op_add_t, ::__half,        2,  ".add.noftz.f16",  "__low")
_BARRIER_EXT_RED(op_add_t, ::__nv_bfloat16, 2,  ".add.noftz.bf16", "__low")

// clang-format on

#  undef _BARRIER_EXT_16
#  undef _BARRIER_EXT_32
#  undef _BARRIER_EXT_64
#  undef _BARRIER_EXT_BULK
#  undef _BARRIER_EXT_RED

_BARRIER_EXT_END_NAMESPACE

#endif // _BARRIER_EXT_HAS_PTX()

#endif // _CUDA___BARRIER_EXT_PTX_REDUCE_H
