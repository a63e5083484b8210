"""Builds the extension on first import, and names its operators."""

from pathlib import Path

import torch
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
