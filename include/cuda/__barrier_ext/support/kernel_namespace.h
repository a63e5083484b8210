//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_SUPPORT_KERNEL_NAMESPACE_H
#define _CUDA___BARRIER_EXT_SUPPORT_KERNEL_NAMESPACE_H

// Kernels and their launchers sit in an inline namespace whose name holds every flag that changes them. Without it, the
// linker would hand the first file's launcher to files that were built with other flags.

#include <cuda/__barrier_ext/support/config.h>

#if defined(CCCL_ENABLE_DEVICE_ASSERTIONS)
#  define _BARRIER_EXT_DEVICE_MODE _checked
#else
#  define _BARRIER_EXT_DEVICE_MODE _release
#endif

#if _BARRIER_EXT_HAS_EXCEPTIONS()
#  define _BARRIER_EXT_ERROR_MODE _throws
#else
#  define _BARRIER_EXT_ERROR_MODE _aborts
#endif

#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#  define _BARRIER_EXT_STREAM_MODE _per_thread_
#else
#  define _BARRIER_EXT_STREAM_MODE _
#endif

// clang-format off
#define _BARRIER_EXT_PASTE(_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, _18, ...) \
  __kernels##_0##_1##_2##_3##_4##_5##_6##_7##_8##_9##_10##_11##_12##_13##_14##_15##_16##_17##_18
#define _BARRIER_EXT_APPLY(_Macro, _Arguments) _Macro _Arguments

#if defined(__CUDA_ARCH_LIST__)
#  define _BARRIER_EXT_KERNEL_NAMESPACE \
    _BARRIER_EXT_APPLY(_BARRIER_EXT_PASTE, \
                       (_BARRIER_EXT_DEVICE_MODE, _BARRIER_EXT_ERROR_MODE, _BARRIER_EXT_STREAM_MODE, \
                        __CUDA_ARCH_LIST__,,,,,,,,,,,,,,,,,,))
#else
// The compiler does not list its targets, so the namespace has no name, and each file has its own kernels.
#  define _BARRIER_EXT_KERNEL_NAMESPACE
#endif

#define _BARRIER_EXT_BEGIN_KERNEL_NAMESPACE _BARRIER_EXT_BEGIN_NAMESPACE inline namespace _BARRIER_EXT_KERNEL_NAMESPACE {
#define _BARRIER_EXT_END_KERNEL_NAMESPACE } _BARRIER_EXT_END_NAMESPACE
// clang-format on

#endif // _CUDA___BARRIER_EXT_SUPPORT_KERNEL_NAMESPACE_H
