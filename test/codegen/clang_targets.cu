//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// clang names no family of targets, so each target that has multicast and scatter4 is listed by its own macro.

// REQUIRES: has-clang

// DEFINE: %{macros} = %clang -x cuda --cuda-device-only -nocudainc -nocudalib -Wno-unknown-cuda-version -std=c++17 \
// DEFINE:   -I%root/include %toolkit_includes -E -dM %s
// RUN: %{macros} --cuda-gpu-arch=sm_100a | %filecheck %s --check-prefix=HAS
// RUN: %{macros} --cuda-gpu-arch=sm_103a | %filecheck %s --check-prefix=HAS
// RUN: %{macros} --cuda-gpu-arch=sm_110a | %filecheck %s --check-prefix=HAS
// RUN: %{macros} --cuda-gpu-arch=sm_120a | %filecheck %s --check-prefix=LACKS

// HAS-DAG:   CUDA_BARRIER_EXT_HAS_FAST_MULTICAST 1
// HAS-DAG:   CUDA_BARRIER_EXT_HAS_SCATTER4 1
// LACKS-DAG: CUDA_BARRIER_EXT_HAS_FAST_MULTICAST 0
// LACKS-DAG: CUDA_BARRIER_EXT_HAS_SCATTER4 0

#include <cuda/__barrier_ext/config/version.h>
