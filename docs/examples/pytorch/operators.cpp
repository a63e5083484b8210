//===----------------------------------------------------------------------===//
//
// Part of barrier_ext, under the Apache License v2.0 with LLVM Exceptions.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

// Checks tensors, and registers torch.ops.barrier_ext.gather, scatter_ and scatter_add_. row_ops.py adds what
// torch.compile needs.

#include <ATen/core/Tensor.h>
#include <ATen/core/dispatch/Dispatcher.h>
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
  scatter(c10::cuda::getCurrentCUDAStream(), matrix_of(table), matrix_of(src), list_of(indices));
}

void scatter_add_op(const at::Tensor& table, const at::Tensor& indices, const at::Tensor& src)
{
  check_scatter(table, indices, src);
  const c10::cuda::CUDAGuard guard(table.device());
  scatter_add(c10::cuda::getCurrentCUDAStream(), matrix_of(table), matrix_of(src), list_of(indices), number_of(table));
}

// The dispatcher runs the kernels below in this order, before it reaches those above or the fake ones.

//! PyTorch's default for an operator without derivatives would drop a tangent in silence.
void refuse_derivatives(const c10::OperatorHandle& op, c10::DispatchKeySet keys, torch::jit::Stack* stack)
{
  const auto& arguments = op.schema().arguments();
  for (std::size_t i = 0; i < arguments.size(); ++i)
  {
    const auto& name   = arguments[i].name();
    const auto& tensor = torch::jit::peek(*stack, i, arguments.size()).toTensor();
    TORCH_CHECK_VALUE(
      !(tensor.requires_grad() && c10::GradMode::is_enabled()), name, " requires grad, but there is no backward pass");
    TORCH_CHECK_VALUE(
      !tensor._fw_grad(/*level=*/0).defined(), name, " has a tangent, but there is no forward-mode derivative");
  }
  op.redispatchBoxed(keys & c10::after_autograd_keyset, stack);
}

//! Tells autograd that a scatter has changed its table, which may be a saved tensor.
void count_write(const c10::OperatorHandle& op, c10::DispatchKeySet keys, torch::jit::Stack* stack)
{
  const at::Tensor table = torch::jit::peek(*stack, 0, op.schema().arguments().size()).toTensor();
  op.redispatchBoxed(keys & c10::after_ADInplaceOrView_keyset, stack);
  table.unsafeGetTensorImpl()->bump_version();
}

//! The bytes of a conjugated or negated view are not its values, and a ZeroTensor has none.
bool is_lazy(const at::Tensor& tensor)
{
  return tensor.is_conj() || tensor.is_neg() || tensor._is_zerotensor();
}

//! Runs the operator on copies of the lazy tensors. PyTorch's defaults do not serve: they write back only a tensor that
//! the operator returns, and give a ZeroTensor strides of 0.
void materialize(const c10::OperatorHandle& op, torch::jit::Stack* stack)
{
  const std::size_t count = op.schema().arguments().size();
  const at::Tensor table  = torch::jit::peek(*stack, 0, count).toTensor();
  for (std::size_t i = 0; i < count; ++i)
  {
    c10::IValue& argument = torch::jit::peek(*stack, i, count);
    if (is_lazy(argument.toTensor()))
    {
      argument = argument.toTensor().clone();
    }
  }
  const at::Tensor plain_table = torch::jit::peek(*stack, 0, count).toTensor();
  op.callBoxed(stack);
  if (op.schema().is_mutable() && is_lazy(table))
  {
    table.copy_(plain_table); // Refuses a ZeroTensor.
  }
}

void add_kernels(torch::Library& library)
{
  library.impl("gather", gather_op);
  library.impl("scatter_", scatter_op);
  library.impl("scatter_add_", scatter_add_op);
}

template <auto Kernel>
void add_to_scatters(torch::Library& library)
{
  library.impl("scatter_", torch::CppFunction::makeFromBoxedFunction<Kernel>());
  library.impl("scatter_add_", torch::CppFunction::makeFromBoxedFunction<Kernel>());
}

template <auto Kernel>
void add_to_all(torch::Library& library)
{
  library.impl("gather", torch::CppFunction::makeFromBoxedFunction<Kernel>());
  add_to_scatters<Kernel>(library);
}
} // namespace

// torch.compile accepts an operator that writes to an argument only if it does not return that argument.
TORCH_LIBRARY(barrier_ext, library)
{
  library.def("gather(Tensor table, Tensor indices) -> Tensor", {at::Tag::pt2_compliant_tag});
  library.def("scatter_(Tensor(a!) table, Tensor indices, Tensor src) -> ()", {at::Tag::pt2_compliant_tag});
  library.def("scatter_add_(Tensor(a!) table, Tensor indices, Tensor src) -> ()", {at::Tag::pt2_compliant_tag});
}

TORCH_LIBRARY_IMPL(barrier_ext, Autograd, library)
{
  add_to_all<refuse_derivatives>(library);
}

TORCH_LIBRARY_IMPL(barrier_ext, ADInplaceOrView, library)
{
  add_to_scatters<count_write>(library);
}

TORCH_LIBRARY_IMPL(barrier_ext, Conjugate, library)
{
  add_to_all<materialize>(library);
}

TORCH_LIBRARY_IMPL(barrier_ext, Negative, library)
{
  add_to_all<materialize>(library);
}

TORCH_LIBRARY_IMPL(barrier_ext, ZeroTensor, library)
{
  add_to_all<materialize>(library);
}

TORCH_LIBRARY_IMPL(barrier_ext, CUDA, library)
{
  add_kernels(library);
}

// Here the kernels only refuse the call, with a message that names the argument.
TORCH_LIBRARY_IMPL(barrier_ext, CPU, library)
{
  add_kernels(library);
}
} // namespace row_ops
