"""Compares the extension with index_select, index_copy_ and index_add_. It needs a GPU."""

import itertools
import unittest
from collections.abc import Iterator

import row_ops
import torch

_ADDED = [torch.float16, torch.bfloat16, torch.float32, torch.float64, torch.int32, torch.int64]
_COPIED = [*_ADDED, torch.uint8, torch.complex64]
_TABLE_ROWS = 400

# The columns left of a view, in it, and right of it. They give dense and strided rows, both aligned and not.
_LAYOUTS = [(0, 0, 0), (0, 1, 0), (0, 7, 0), (0, 1024, 0), (0, 1001, 0), (16, 256, 32), (1, 1, 1), (3, 515, 2)]


def _values(rows: int, width: int, dtype: torch.dtype = torch.float32, device: str = "cuda") -> torch.Tensor:
    """Small integers, whose sums are exact in every type and order."""
    return torch.randint(-4, 5, (rows, width), device=device).to(dtype)


class RowOps(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(1)

    def assert_same(self, actual: torch.Tensor, expected: torch.Tensor) -> None:
        torch.testing.assert_close(actual, expected, rtol=0, atol=0)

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

    def test_autograd_sees_writes(self) -> None:
        for scatter in (row_ops.scatter_, row_ops.scatter_add_):
            table = _values(4, 8)
            loss = (table * _values(4, 8).requires_grad_()).sum()
            scatter(table, torch.arange(2, device="cuda"), _values(2, 8))
            self.assertRaisesRegex(RuntimeError, "modified by an inplace operation", loss.backward)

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
            "table requires grad": (table.clone().requires_grad_(), indices, src),
        }
        for_scatters = {
            "src must be on a GPU": (table, indices, src.cpu()),
            "src is Half, but table is Float": (table, indices, src.half()),
            r"src must have shape \[2, 8\], but has \[1, 8\]": (table, indices, src[:1]),
            r"src must have shape \[2, 8\], but has \[2, 7\]": (table, indices, src[:, 1:]),
            "table shares bytes with src": (table, indices, table[2:]),
            "table overlaps itself": (table[:1].expand(4, 8), indices, src),
        }
        errors = (TypeError, ValueError)
        for message, arguments in for_all.items():
            self.assertRaisesRegex(errors, message, row_ops.gather, *arguments[:2])
        for message, arguments in (for_all | for_scatters).items():
            self.assertRaisesRegex(errors, message, row_ops.scatter_, *arguments)
            self.assertRaisesRegex(errors, message, row_ops.scatter_add_, *arguments)
        self.assertRaisesRegex(TypeError, "cannot add Short", row_ops.scatter_add_, table.short(), indices, src.short())


if __name__ == "__main__":
    unittest.main(verbosity=2)
