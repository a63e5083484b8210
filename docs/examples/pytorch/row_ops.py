"""Builds the extension on first import, names its operators, and describes them to torch.compile."""

from pathlib import Path
from typing import Any

import torch
from torch._subclasses.functional_tensor import FunctionalTensorMode
from torch.utils import cpp_extension

_HERE = Path(__file__).resolve().parent

cpp_extension.load(
    name="barrier_ext_row_ops",
    sources=[str(_HERE / "operators.cpp"), str(_HERE / "launch.cu")],
    extra_include_paths=[str(_HERE.parents[2] / "include")],
    extra_cflags=["-O2"],
    extra_cuda_cflags=["-O2"],
    is_python_module=False,
)

gather = torch.ops.barrier_ext.gather
scatter_ = torch.ops.barrier_ext.scatter_
scatter_add_ = torch.ops.barrier_ext.scatter_add_


def _check_fake(table: torch.Tensor, **others: torch.Tensor) -> None:
    """The real kernels check the rest when the graph runs. One meta tensor among real ones leads here, not to them."""
    for name, tensor in {"table": table, **others}.items():
        rank = 1 if name == "indices" else 2
        if tensor.device != table.device:
            raise ValueError(f"{name} is on {tensor.device}, but table is on {table.device}")
        if tensor.dim() != rank:
            raise ValueError(f"{name} must have rank {rank}, but has shape {list(tensor.shape)}")


def _fake_gather(table: torch.Tensor, indices: torch.Tensor) -> torch.Tensor:
    _check_fake(table, indices=indices)
    return table.new_empty(indices.shape[0], table.shape[1])


def _fake_scatter(table: torch.Tensor, indices: torch.Tensor, src: torch.Tensor) -> None:
    _check_fake(table, indices=indices, src=src)


def _trace_scatter(mode: Any, op: Any, types: Any, args: tuple[torch.Tensor, ...], kwargs: dict[str, Any]) -> None:
    """Inductor cannot compile a custom operator that writes complex numbers, so the graph gets pairs of reals."""
    table, indices, src = args
    if not table.is_complex() or src.dtype != table.dtype:
        mode.__torch_dispatch__(op, types, args, kwargs)
        return
    _check_fake(table, indices=indices, src=src)
    with mode:
        # The pairs are a copy, because Inductor misplaces a write through a real view of some complex columns.
        pairs = torch.view_as_real(table).clone(memory_format=torch.contiguous_format)
        op(pairs.flatten(1), indices, torch.view_as_real(src).flatten(1))
        table.copy_(torch.view_as_complex(pairs))


torch.library.register_fake(gather.default, _fake_gather)
torch.library.register_fake(scatter_.default, _fake_scatter)
torch.library.register_fake(scatter_add_.default, _fake_scatter)
torch.library.register_torch_dispatch(scatter_.default, FunctionalTensorMode, _trace_scatter)
