//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_PTX_UNSUPPORTED_H
#define _CUDA___BARRIER_EXT_PTX_UNSUPPORTED_H

// Calls that stop the build if, and only if, code is generated for them.
//
// A `static_assert` would also reject a helper that is only ever called under `NV_IF_TARGET`. An undefined device
// function would pass a PTX-only build and fail at load time. An unknown instruction has neither fault: ptxas rejects
// it, and prints its name.

#include <cuda/__barrier_ext/support/config.h>

_BARRIER_EXT_BEGIN_NAMESPACE

#if _BARRIER_EXT_HAS_HOST()
_BARRIER_EXT_ERROR_IF_CALLED("integer byte counts need sm_90: pass the tx_bytes receipt of the load")
_BARRIER_EXT_HOST_API void __integer_byte_counts_need_sm_90_pass_the_tx_bytes_receipt() noexcept;

_BARRIER_EXT_ERROR_IF_CALLED("clusters need sm_90: use a block-scope call, or put this one under NV_IF_TARGET")
_BARRIER_EXT_HOST_API void __clusters_need_sm_90_use_a_block_scope_call() noexcept;
#endif // _BARRIER_EXT_HAS_HOST()

_BARRIER_EXT_API inline void __reject_integer_byte_count() noexcept
{
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (::cuda::barrier_ext::__integer_byte_counts_need_sm_90_pass_the_tx_bytes_receipt();),
                    (asm volatile("barrier_ext_integer_byte_counts_need_sm_90_pass_the_tx_bytes_receipt;");))
}

_BARRIER_EXT_API inline void __reject_cluster() noexcept
{
  NV_IF_ELSE_TARGET(NV_IS_HOST,
                    (::cuda::barrier_ext::__clusters_need_sm_90_use_a_block_scope_call();),
                    (asm volatile("barrier_ext_clusters_need_sm_90_use_a_block_scope_call;");))
}

//! Runs statements, given in parentheses, that need clusters. It stops the build for a target that has none.
#define _BARRIER_EXT_IN_CLUSTER(_Code) \
  NV_IF_ELSE_TARGET(NV_PROVIDES_SM_90, _Code, (::cuda::barrier_ext::__reject_cluster();))

_BARRIER_EXT_END_NAMESPACE

#endif // _CUDA___BARRIER_EXT_PTX_UNSUPPORTED_H
