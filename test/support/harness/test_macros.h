//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef TEST_SUPPORT_HARNESS_TEST_MACROS_H
#define TEST_SUPPORT_HARNESS_TEST_MACROS_H

// The macros of CCCL's header of this name that our tests use.

#include <nv/target>

#if defined(__CUDACC__)
#  define TEST_FUNC        __host__ __device__
#  define TEST_DEVICE_FUNC __device__
#else
#  define TEST_FUNC
#  define TEST_DEVICE_FUNC
#endif

// The host and the device each have a variable of their own.
#if defined(__CUDA_ARCH__)
#  define TEST_GLOBAL_VARIABLE static __device__
#else
#  define TEST_GLOBAL_VARIABLE static
#endif

#define TEST_PRAGMA(...) _Pragma(#__VA_ARGS__)
#if defined(__NVCC__)
#  define TEST_NV_DIAG_SUPPRESS(...) TEST_PRAGMA(nv_diag_suppress __VA_ARGS__)
#else
#  define TEST_NV_DIAG_SUPPRESS(...)
#endif

#endif // TEST_SUPPORT_HARNESS_TEST_MACROS_H
