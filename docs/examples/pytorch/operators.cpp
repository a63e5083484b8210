//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Checks tensors, and registers torch.ops.barrier_ext.gather, scatter_ and scatter_add_.

#include <ATen/core/Tensor.h>
#include <c10/core/GradMode.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include "launch.h"

namespace row_ops
{
namespace
{
void check_tensor(const char* name, const at::Tensor& tensor, int rank, const at::Tensor& table)
{
  TORCH_CHECK_VALUE(tensor.is_cuda(), name, " must be on a GPU, but is on ", tensor.device());
  TORCH_CHECK_VALUE(
    tensor.device() == table.device(), name, " is on ", tensor.device(), ", but table is on ", table.device());
  TORCH_CHECK_VALUE(tensor.dim() == rank, name, " must have rank ", rank, ", but has shape ", tensor.sizes());
  TORCH_CHECK_VALUE(tensor.numel() == 0 || tensor.size(-1) == 1 || tensor.stride(-1) == 1,
                    name,
                    " must be contiguous in its last dimension, but has strides ",
                    tensor.strides());
  TORCH_CHECK_VALUE(
    !(tensor.requires_grad() && c10::GradMode::is_enabled()), name, " requires grad, but there is no backward pass");
}

void check_gather(const at::Tensor& table, const at::Tensor& indices)
{
  check_tensor("table", table, 2, table);
  check_tensor("indices", indices, 1, table);
  TORCH_CHECK_TYPE(indices.scalar_type() == at::kInt || indices.scalar_type() == at::kLong,
                   "indices must be int32 or int64, but are ",
                   indices.scalar_type());
}

void check_scatter(const at::Tensor& table, const at::Tensor& indices, const at::Tensor& src)
{
  check_gather(table, indices);
  check_tensor("src", src, 2, table);
  TORCH_CHECK_TYPE(
    src.scalar_type() == table.scalar_type(), "src is ", src.scalar_type(), ", but table is ", table.scalar_type());
  const std::int64_t shape[] = {indices.size(0), table.size(1)};
  TORCH_CHECK_VALUE(src.sizes() == shape, "src must have shape ", at::IntArrayRef(shape), ", but has ", src.sizes());
}

matrix matrix_of(const at::Tensor& tensor)
{
  const std::int64_t size = tensor.element_size();
  return {tensor.data_ptr(), tensor.size(0), tensor.size(1) * size, tensor.stride(0) * size};
}

index_list list_of(const at::Tensor& indices)
{
  return {indices.const_data_ptr(), indices.size(0), indices.scalar_type() == at::kLong};
}

number number_of(const at::Tensor& table)
{
  switch (table.scalar_type())
  {
    case at::kHalf:
      return number::float16;
    case at::kBFloat16:
      return number::bfloat16;
    case at::kFloat:
      return number::float32;
    case at::kDouble:
      return number::float64;
    case at::kInt:
      return number::int32;
    case at::kLong:
      return number::int64;
    default:
      C10_THROW_ERROR(TypeError, c10::str("scatter_add_ cannot add ", table.scalar_type()));
  }
}

at::Tensor gather_op(const at::Tensor& table, const at::Tensor& indices)
{
  check_gather(table, indices);
  const c10::cuda::CUDAGuard guard(table.device());
  at::Tensor result = table.new_empty({indices.size(0), table.size(1)});
  gather(c10::cuda::getCurrentCUDAStream(), matrix_of(result), matrix_of(table), list_of(indices));
  return result;
}

void scatter_op(const at::Tensor& table, const at::Tensor& indices, const at::Tensor& src)
{
  check_scatter(table, indices, src);
  const c10::cuda::CUDAGuard guard(table.device());
  table.unsafeGetTensorImpl()->bump_version(); // Tells autograd that a saved tensor has changed.
  scatter(c10::cuda::getCurrentCUDAStream(), matrix_of(table), matrix_of(src), list_of(indices));
}

void scatter_add_op(const at::Tensor& table, const at::Tensor& indices, const at::Tensor& src)
{
  check_scatter(table, indices, src);
  const c10::cuda::CUDAGuard guard(table.device());
  table.unsafeGetTensorImpl()->bump_version();
  scatter_add(c10::cuda::getCurrentCUDAStream(), matrix_of(table), matrix_of(src), list_of(indices), number_of(table));
}
} // namespace

TORCH_LIBRARY(barrier_ext, library)
{
  library.def("gather(Tensor table, Tensor indices) -> Tensor", gather_op);
  library.def("scatter_(Tensor(a!) table, Tensor indices, Tensor src) -> ()", scatter_op);
  library.def("scatter_add_(Tensor(a!) table, Tensor indices, Tensor src) -> ()", scatter_add_op);
}
} // namespace row_ops
