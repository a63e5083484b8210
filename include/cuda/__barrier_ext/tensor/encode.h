//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#ifndef _CUDA___BARRIER_EXT_TENSOR_ENCODE_H
#define _CUDA___BARRIER_EXT_TENSOR_ENCODE_H

// Calls one of the driver's encoders. The runtime looks it up, so that no program needs `-lcuda`.

#include <cuda/__barrier_ext/support/config.h>
#include <cuda/__barrier_ext/support/error.h>
#include <cuda/__barrier_ext/support/kernel_namespace.h>
#include <cuda/__barrier_ext/tensor/descriptor.h>
#include <cuda/__barrier_ext/tensor/encoder_arguments.h>

#if _BARRIER_EXT_HAS_RUNTIME()

#  include <cstring>

#  include <cuda.h>
#  include <cuda_runtime_api.h>

_BARRIER_EXT_BEGIN_KERNEL_NAMESPACE

static_assert(sizeof(__descriptor) == sizeof(::CUtensorMap) && alignof(__descriptor) >= alignof(::CUtensorMap));

[[nodiscard]] _BARRIER_EXT_HOST_API inline void* __find_encoder(const char* __function, const char* __symbol)
{
  constexpr unsigned __since = 12000;
  void* __encoder            = nullptr;
  ::cuda::barrier_ext::__require_success(
    __function, ::cudaGetDriverEntryPointByVersion(__symbol, &__encoder, __since, ::cudaEnableDefault, nullptr));
  ::cuda::barrier_ext::__require_success(__function,
                                         __encoder != nullptr ? ::cudaSuccess : ::cudaErrorCallRequiresNewerDriver);
  return __encoder;
}

//! `_Encoder` is the type of the driver's function `__symbol`, and `__box` are the arguments that only it has.
template <class _Encoder, class _Map, class... _BoxArguments>
[[nodiscard]] _BARRIER_EXT_HOST_API _Map __encode(const char* __function,
                                                  const char* __symbol,
                                                  const __encoder_arguments<_Map>& __common,
                                                  [[maybe_unused]] const typename _Map::box_type& __shape,
                                                  _BoxArguments... __box)
{
  static auto* const __encoder = reinterpret_cast<_Encoder*>(::cuda::barrier_ext::__find_encoder(__function, __symbol));

  // An encoder needs a current context, which a new thread lacks. This call binds one, and is legal in a graph capture.
  ::cudaStreamCaptureStatus __ignored{};
  ::cuda::barrier_ext::__require_success(__function, ::cudaStreamIsCapturing(cudaStreamPerThread, &__ignored));

  ::CUtensorMap __encoded{};
  const ::CUresult __status = __encoder(&__encoded,
                                        __common.__data_type,
                                        static_cast<::cuuint32_t>(__common.__rank),
                                        __common.__address_,
                                        __common.__extents_,
                                        __common.__byte_strides_,
                                        __box...,
                                        __common.__element_strides_,
                                        ::CU_TENSOR_MAP_INTERLEAVE_NONE,
                                        __common.__swizzle,
                                        __common.__promotion_,
                                        __common.__fill_);
  ::cuda::barrier_ext::__require_success(__function,
                                         static_cast<::cudaError_t>(__status)); // The two share their numbers.

  _Map __map;
  ::std::memcpy(&__map.__data_.__descriptor_, &__encoded, sizeof(__encoded));
  if constexpr (_Map::box_type::rank_dynamic() != 0)
  {
    for (::cuda::std::size_t __r = 0; __r < __shape.rank(); ++__r)
    {
      __map.__data_.__extents_[__r] = __shape.extent(__r);
    }
  }
  return __map;
}

_BARRIER_EXT_END_KERNEL_NAMESPACE

#endif // _BARRIER_EXT_HAS_RUNTIME()

#endif // _CUDA___BARRIER_EXT_TENSOR_ENCODE_H
