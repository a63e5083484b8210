//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_CONFIG_KERNEL_NAMESPACE_H
#define _CUDA___BARRIER_EXT_CONFIG_KERNEL_NAMESPACE_H

// Host calls sit in an inline namespace whose name holds the flags that change them. Without it, the linker would hand
// the first file's call to files that were built with other flags.
//
// No macro shows all the flags that change a kernel. So kernels, and the launchers that name them, are also `static`.

#include <cuda/__barrier_ext/config/macros.h>

#if _BARRIER_EXT_HAS_EXCEPTIONS() && defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#  define _BARRIER_EXT_KERNEL_NAMESPACE __throws_per_thread
#elif _BARRIER_EXT_HAS_EXCEPTIONS()
#  define _BARRIER_EXT_KERNEL_NAMESPACE __throws
#elif defined(CUDA_API_PER_THREAD_DEFAULT_STREAM)
#  define _BARRIER_EXT_KERNEL_NAMESPACE __aborts_per_thread
#else
#  define _BARRIER_EXT_KERNEL_NAMESPACE __aborts
#endif

// clang-format off
#define _BARRIER_EXT_BEGIN_KERNEL_NAMESPACE _BARRIER_EXT_BEGIN_NAMESPACE inline namespace _BARRIER_EXT_KERNEL_NAMESPACE {
#define _BARRIER_EXT_END_KERNEL_NAMESPACE } _BARRIER_EXT_END_NAMESPACE
// clang-format on

#endif // _CUDA___BARRIER_EXT_CONFIG_KERNEL_NAMESPACE_H
