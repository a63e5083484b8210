"""Compares the extension with index_select, index_copy_ and index_add_. It needs a GPU."""

import itertools
import unittest
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import row_ops
import torch
import torch._functorch.config
import torch._inductor.config
from torch.autograd import forward_ad

_ADDED = [torch.float16, torch.bfloat16, torch.float32, torch.float64, torch.int32, torch.int64]
_COPIED = [*_ADDED, torch.uint8, torch.complex64]
_TABLE_ROWS = 400

# The columns left of a view, in it, and right of it. They give dense and strided rows, both aligned and not.
_LAYOUTS = [(0, 0, 0), (0, 1, 0), (0, 7, 0), (0, 1024, 0), (0, 1001, 0), (16, 256, 32), (1, 1, 1), (3, 515, 2)]

_BACKENDS = ["aot_eager", "inductor"]
_SCATTERS = ["scatter_", "scatter_add_"]
_OPERATORS = ["gather", *_SCATTERS]

# Each takes a tensor of that type, and gives a view whose bytes are not its values.
_LAZY_VIEWS: dict[str, tuple[torch.dtype, Callable[[torch.Tensor], torch.Tensor]]] = {
    "conjugated": (torch.complex64, torch.conj),
    "negated": (torch.float32, torch._neg_view),
    "both": (torch.complex64, lambda tensor: torch._neg_view(tensor.conj())),
    "imaginary part": (torch.complex64, lambda tensor: tensor.conj().imag),
}


def _values(rows: int, width: int, dtype: torch.dtype = torch.float32, device: str = "cuda") -> torch.Tensor:
    """Small integers, whose sums are exact in every type and order."""
    real, imaginary = torch.randint(-4, 5, (2, rows, width), device=device)
    return (torch.complex(real.float(), imaginary.float()) if dtype.is_complex else real).to(dtype)


def _arguments(
    name: str, dtype: torch.dtype = torch.float32, count: int = 3, width: int = 8
) -> dict[str, torch.Tensor]:
    """The same values on every call. The indices are distinct, and none is 0, which has no sign."""
    torch.manual_seed(1)
    table, indices = _values(2 * count + 1, width, dtype), torch.randperm(2 * count, device="cuda")[:count] + 1
    return {"table": table, "indices": indices} | ({} if name == "gather" else {"src": _values(count, width, dtype)})


def _ours(name: str, table: torch.Tensor, indices: torch.Tensor, src: torch.Tensor | None = None) -> torch.Tensor:
    """The gathered rows, or the table after the scatter."""
    if name == "gather":
        return row_ops.gather(table, indices)
    getattr(row_ops, name)(table, indices, src)
    return table


def _theirs(name: str, table: torch.Tensor, indices: torch.Tensor, src: torch.Tensor | None = None) -> torch.Tensor:
    if name == "gather":
        return table.index_select(0, indices)
    return table.index_copy_(0, indices, src) if name == "scatter_" else table.index_add_(0, indices, src)


def _matrices() -> Iterator[tuple[str, str]]:
    """Each operator, with each of its arguments that can have a derivative."""
    yield "gather", "table"
    yield from itertools.product(_SCATTERS, ["table", "src"])


def _call_with(call: Callable[..., torch.Tensor], name: str, argument: str, value: torch.Tensor) -> torch.Tensor:
    """Calls the operator with a copy of one argument's value, and usual values for the others."""
    return call(name, **(_arguments(name) | {argument: value.clone()}))


def _compile(function: Callable[..., Any], backend: str, fullgraph: bool = True, dynamic: bool = False) -> Any:
    torch.compiler.reset()
    return torch.compile(function, backend=backend, fullgraph=fullgraph, dynamic=dynamic)


class _Case(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(1)

    def assert_same(self, actual: object, expected: object) -> None:
        """Compares two tensors, or two lists of them."""
        torch.testing.assert_close(actual, expected, rtol=0, atol=0)


class Eager(_Case):
    def cases(
        self, dtypes: list[torch.dtype], repeats: bool
    ) -> Iterator[tuple[torch.Tensor, slice, torch.Tensor, torch.Tensor]]:
        """A matrix, the columns of it that are the table, indices, and a source of the same layout."""
        for dtype, index_type, count, (left, width, right) in itertools.product(
            dtypes, [torch.int32, torch.int64], [0, 1, 333], _LAYOUTS
        ):
            columns = slice(left, left + width)
            indices = torch.randperm(_TABLE_ROWS, device="cuda")[:count].to(index_type)
            whole, src = (_values(rows, left + width + right, dtype) for rows in (_TABLE_ROWS, count))
            yield whole, columns, indices // 8 * 8 if repeats else indices, src[:, columns]

    def test_gather(self) -> None:
        for whole, columns, indices, _ in self.cases(_COPIED, repeats=True):
            with self.subTest(dtype=whole.dtype, columns=columns, indices=(len(indices), indices.dtype)):
                table = whole[:, columns]
                self.assert_same(row_ops.gather(table, indices), table.index_select(0, indices))

    def test_scatter(self) -> None:
        for whole, columns, indices, src in self.cases(_COPIED, repeats=False):
            with self.subTest(dtype=whole.dtype, columns=columns, indices=(len(indices), indices.dtype)):
                expected = whole.clone()
                expected[:, columns].index_copy_(0, indices.long(), src)
                row_ops.scatter_(whole[:, columns], indices, src)
                self.assert_same(whole, expected)

    def test_scatter_add(self) -> None:
        for whole, columns, indices, src in self.cases(_ADDED, repeats=True):
            with self.subTest(dtype=whole.dtype, columns=columns, indices=(len(indices), indices.dtype)):
                expected = whole.clone()
                expected[:, columns] = whole[:, columns].clone().index_add_(0, indices, src)
                row_ops.scatter_add_(whole[:, columns], indices, src)
                self.assert_same(whole, expected)

    def test_expanded_source(self) -> None:
        table, src = _values(4, 64), _values(1, 64).expand(3, 64)
        indices = torch.tensor([2, 0, 2], device="cuda")
        expected = table.index_add(0, indices, src)
        row_ops.scatter_add_(table, indices, src)
        self.assert_same(table, expected)

    def test_side_stream_of_each_gpu(self) -> None:
        """A captured graph replays only what was enqueued on its stream."""
        for gpu in range(torch.cuda.device_count()):
            device = f"cuda:{gpu}"
            table, src = _values(64, 256, device=device), torch.zeros(64, 256, device=device)
            indices = torch.randperm(64, device=device)
            self.assert_same(row_ops.gather(table, indices), table[indices])  # GPU 0 is the current one here.

            graph = torch.cuda.CUDAGraph()
            with torch.cuda.device(gpu), torch.cuda.graph(graph, stream=torch.cuda.Stream()):
                row_ops.scatter_(table, indices, src)
                row_ops.scatter_add_(table, indices, src)
                result = row_ops.gather(table, indices)
            src.copy_(_values(64, 256, device=device))
            graph.replay()
            self.assert_same(result, 2 * src)

    def test_bad_input(self) -> None:
        table, indices, src = _values(4, 8), torch.arange(2, device="cuda"), _values(2, 8)
        for_all = {
            "table must be on a GPU": (table.cpu(), indices, src),
            "indices must be on a GPU": (table, indices.cpu(), src),
            "table must have rank 2": (table[0], indices, src),
            "indices must have rank 1": (table, indices[None], src),
            "table must be contiguous in its last dimension": (table.t(), indices, src),
            "indices must be contiguous": (table, indices.repeat(2)[::2], src),
            "indices must be int32 or int64": (table, indices.float(), src),
            "table must be on a GPU, but is on cpu": (table.cpu(), indices.cpu(), src.cpu()),
            "indices is on meta": (table, indices.to("meta"), src),
        }
        for_scatters = {
            "src must be on a GPU": (table, indices, src.cpu()),
            "src is on meta": (table, indices, src.to("meta")),
            "src is Half, but table is Float": (table, indices, src.half()),
            r"src must have shape \[2, 8\], but has \[1, 8\]": (table, indices, src[:1]),
            r"src must have shape \[2, 8\], but has \[2, 7\]": (table, indices, src[:, 1:]),
            "table shares bytes with src": (table, indices, table[2:]),
            "table overlaps itself": (table[:1].expand(4, 8), indices, src),
        }
        for name in _OPERATORS:
            for message, arguments in (for_all if name == "gather" else for_all | for_scatters).items():
                with self.subTest(name, message=message), self.assertRaisesRegex((TypeError, ValueError), message):
                    _ours(name, *arguments)
        self.assertRaisesRegex(TypeError, "cannot add Short", row_ops.scatter_add_, table.short(), indices, src.short())


class LazyTensors(_Case):
    def test_signs(self) -> None:
        """Any of the matrices is a view. Comparing their bases shows a write to the wrong place too."""
        for name, (kind, (dtype, view)), inference in itertools.product(_OPERATORS, _LAZY_VIEWS.items(), [False, True]):
            if name == "scatter_add_" and view(_values(1, 1, dtype)).is_complex():
                continue
            for lazy in [["table"]] if name == "gather" else [["table"], ["src"], ["table", "src"]]:
                with self.subTest(name, kind=kind, lazy=lazy, inference=inference), torch.inference_mode(inference):
                    results = []
                    for call in (_ours, _theirs):
                        bases = _arguments(name, dtype)
                        arguments = bases | _arguments(name, view(bases["table"]).dtype)
                        arguments |= {argument: view(bases[argument]) for argument in lazy}
                        results.append([call(name, **arguments), *bases.values()])
                    self.assert_same(*results)

    def test_negated_indices(self) -> None:
        for name in _OPERATORS:
            with self.subTest(name):
                arguments = _arguments(name)
                arguments["indices"] = torch._neg_view(-arguments["indices"])
                self.assert_same(_ours(name, **arguments), _theirs(name, **_arguments(name)))

    def test_zero_tensors(self) -> None:
        """A ZeroTensor has no memory, so it can be read but not written."""
        for name in _OPERATORS:
            count = 1 if name == "scatter_" else 3  # Its indices must not repeat.
            for argument, usual in _arguments(name, count=count).items():
                with self.subTest(name, argument=argument):
                    lazy = torch._efficientzerotensor(usual.shape, dtype=usual.dtype, device=usual.device)
                    ours = partial(_ours, name, **(_arguments(name, count=count) | {argument: lazy}))
                    if name in _SCATTERS and argument == "table":
                        self.assertRaisesRegex(RuntimeError, "ZeroTensors are immutable", ours)
                    else:
                        plain = _arguments(name, count=count) | {argument: torch.zeros_like(usual)}
                        self.assert_same(ours(), _theirs(name, **plain))


class Autograd(_Case):
    def test_requires_grad(self) -> None:
        for name, argument in _matrices():
            with self.subTest(name, argument=argument):
                arguments = _arguments(name)
                arguments[argument].requires_grad_()
                self.assertRaisesRegex(ValueError, f"{argument} requires grad", _ours, name, **arguments)
                with torch.no_grad():
                    self.assert_same(_ours(name, **arguments), _theirs(name, **_arguments(name)))

    def test_tangents(self) -> None:
        """no_grad does not turn forward mode off."""
        for (name, argument), grad in itertools.product(_matrices(), [True, False]):
            with (
                self.subTest(name, argument=argument, grad=grad),
                torch.set_grad_enabled(grad),
                forward_ad.dual_level(),
            ):
                arguments = _arguments(name)
                arguments[argument] = forward_ad.make_dual(arguments[argument], torch.ones_like(arguments[argument]))
                self.assertRaisesRegex(ValueError, f"{argument} has a tangent", _ours, name, **arguments)
                self.assert_same(_ours(name, **_arguments(name)), _theirs(name, **_arguments(name)))

    def test_transforms(self) -> None:
        for name, argument in _matrices():
            function, value = partial(_call_with, _ours, name, argument), _arguments(name)[argument]
            with self.subTest(name, argument=argument), self.assertRaisesRegex(ValueError, f"{argument} has a tangent"):
                torch.func.jvp(function, (value,), (value,))
            with self.subTest(name, argument=argument), self.assertRaisesRegex(ValueError, f"{argument} requires grad"):
                torch.func.vjp(function, value)

    def test_vmap_of_gather(self) -> None:
        tables, indices = _values(12, 8).view(3, 4, 8), torch.tensor([3, 0], device="cuda")
        gather = torch.func.vmap(lambda table: row_ops.gather(table, indices))
        with self.subTest("values"):
            self.assert_same(gather(tables), tables[:, indices])
        with self.subTest("jvp"), self.assertRaisesRegex(ValueError, "table has a tangent"):
            torch.func.jvp(gather, (tables,), (tables,))
        with self.subTest("backward"), self.assertRaisesRegex(ValueError, "table requires grad"):
            gather(tables.requires_grad_())

    def test_vmap_of_scatters(self) -> None:
        for name in _SCATTERS:
            batches = [tensor[None] for tensor in _arguments(name).values()]
            with self.subTest(name), self.assertRaisesRegex(RuntimeError, "Batching rule not implemented"):
                torch.func.vmap(partial(_ours, name))(*batches)

    def test_writes_are_seen(self) -> None:
        for name, how in itertools.product(_SCATTERS, ["plain", "negated", "inference mode", *_BACKENDS]):
            with self.subTest(name, how=how):
                table, indices, src = _arguments(name).values()
                loss = (table * torch.ones_like(table, requires_grad=True)).sum()
                call = _compile(_ours, how) if how in _BACKENDS else _ours
                with torch.inference_mode(how == "inference mode"):
                    call(name, torch._neg_view(table) if how == "negated" else table, indices, src)
                self.assertRaisesRegex(RuntimeError, "modified by an inplace operation", loss.backward)


class Compiled(_Case):
    def test_opcheck(self) -> None:
        for name, (dtype, count, columns) in itertools.product(
            _OPERATORS,
            [(torch.float32, 3, slice(8)), (torch.bfloat16, 3, slice(2, 7)), (torch.int64, 0, slice(8))],
        ):
            with self.subTest(name, dtype=dtype):
                table, *others = _arguments(name, dtype, count).values()
                arguments = (table[:, columns], others[0].int(), *(src[:, columns] for src in others[1:]))
                torch.library.opcheck(getattr(row_ops, name).default, arguments)
        for name in ("gather", "scatter_"):
            with self.subTest(name, dtype=torch.complex64):
                torch.library.opcheck(getattr(row_ops, name).default, tuple(_arguments(name, torch.complex64).values()))

    def test_among_other_operators(self) -> None:
        """Each read must see just the writes before it. With dynamic shapes, one graph serves every size."""

        def step(call: Any, table: torch.Tensor, indices: torch.Tensor, src: torch.Tensor) -> list[torch.Tensor]:
            before = call("gather", table, indices)
            call("scatter_", table, indices, src + 1)
            between = table * 2
            call("scatter_add_", table, indices, before)
            return [table, between, call("gather", table, indices) + 1]

        for backend, fullgraph, dynamic in itertools.product(_BACKENDS, [True, False], [False, True]):
            with self.subTest(backend, fullgraph=fullgraph, dynamic=dynamic):
                compiled = _compile(step, backend, fullgraph, dynamic)
                for later, (count, width) in enumerate([(3, 8), (5, 33)] if dynamic else [(3, 8)]):
                    ours, theirs = (_arguments("scatter_", count=count, width=width) for _ in range(2))
                    with torch.compiler.set_stance("fail_on_recompile" if later else "default"):
                        self.assert_same(compiled(_ours, **ours), step(_theirs, **theirs))

    def test_layouts(self) -> None:
        """The compiler must write through a view, and must not drop a copy that makes rows contiguous."""

        def step(call: Any, whole: torch.Tensor, indices: torch.Tensor, columns: torch.Tensor) -> list[torch.Tensor]:
            src = (columns.t() + 1).contiguous()
            call("scatter_", whole[:, 1:5], indices, src)
            call("scatter_add_", whole[:, 4:], indices, src[:1].expand_as(src))
            return [whole, call("gather", whole[:, 2:7], indices)]

        columns = _values(4, 3)
        for backend in _BACKENDS:
            with self.subTest(backend):
                ours, theirs = ([*_arguments("gather").values(), columns] for _ in range(2))
                self.assert_same(_compile(step, backend)(_ours, *ours), step(_theirs, *theirs))

    def test_complex_numbers_and_signs(self) -> None:
        def step(call: Any, view: Any, table: torch.Tensor, indices: torch.Tensor, src: torch.Tensor) -> Any:
            before = call("gather", view(table), indices)
            call("scatter_", view(table), indices, view(src))
            return [table, before]

        views = {"plain": (torch.complex64, lambda tensor: tensor), **_LAZY_VIEWS}
        for backend, kind in itertools.product(_BACKENDS, ["plain", "conjugated", "negated"]):
            with self.subTest(backend, kind=kind):
                dtype, view = views[kind]
                ours, theirs = (_arguments("scatter_", dtype) for _ in range(2))
                self.assert_same(_compile(step, backend)(_ours, view, **ours), step(_theirs, view, **theirs))

    def test_column_views_as_inputs(self) -> None:
        for backend, dtype in itertools.product(_BACKENDS, [torch.float32, torch.complex64]):
            with self.subTest(backend, dtype=dtype):
                results = []
                for call in (_compile(_ours, backend, dynamic=True), _theirs):
                    whole, indices, src = _arguments("scatter_", dtype).values()
                    call("scatter_", whole[:, 1:5], indices, src[:, 2:6])
                    results.append(whole)
                self.assert_same(*results)

    def test_derivatives(self) -> None:
        for backend, name in itertools.product(_BACKENDS, _OPERATORS):
            argument = "table" if name == "gather" else "src"
            with self.subTest(name, backend=backend), self.assertRaisesRegex(RuntimeError, f"{argument} requires grad"):
                arguments = _arguments(name)
                arguments[argument].requires_grad_()
                _compile(_ours, backend)(name, **arguments)
            with self.subTest(name, backend=backend), forward_ad.dual_level():
                arguments = _arguments(name)
                arguments[argument] = forward_ad.make_dual(arguments[argument], torch.ones_like(arguments[argument]))
                self.assertRaisesRegex(
                    ValueError, f"{argument} has a tangent", _compile(_ours, backend), name, **arguments
                )


if __name__ == "__main__":
    # A cached graph would hide a change to the fake kernels. The graphs are too small to repay a pool of compilers.
    with (
        torch._inductor.config.patch(fx_graph_cache=False, compile_threads=1),
        torch._functorch.config.patch(enable_autograd_cache=False),
    ):
        unittest.main(verbosity=2)
