//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TYPES_MDSPAN_H
#define _CUDA___BARRIER_EXT_TYPES_MDSPAN_H

// <cuda/std/mdspan> without `submdspan`, which needs `tuple` and so is slow to compile.

#include <cuda/std/__mdspan/default_accessor.h>
#include <cuda/std/__mdspan/extents.h>
#include <cuda/std/__mdspan/layout_left.h>
#include <cuda/std/__mdspan/layout_right.h>
#include <cuda/std/__mdspan/layout_stride.h>
#include <cuda/std/__mdspan/mdspan.h>
#include <cuda/std/span>

#endif // _CUDA___BARRIER_EXT_TYPES_MDSPAN_H
