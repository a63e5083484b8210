"""PyTorch on the cases of its input, timed as timing.cuh does. Where it has two spellings, the faster counts."""

import statistics
import sys
from collections.abc import Callable

import torch
from cases import EXPERTS, TOP_K, Case

_WARM_UPS, _RUNS, _CALLS_IN_GRAPH = 2, 11, 100

_Work = Callable[[], torch.Tensor]


def _median_microseconds(work: Callable[[], object]) -> float:
    larger_than_l2 = torch.empty(256 << 20, dtype=torch.uint8, device="cuda")
    start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
    times: list[float] = []
    for _ in range(_WARM_UPS + _RUNS):
        larger_than_l2.zero_()
        start.record()
        work()
        stop.record()
        stop.synchronize()
        times.append(1e3 * start.elapsed_time(stop))
    return statistics.median(times[_WARM_UPS:])


def _median_microseconds_in_graph(work: _Work) -> float:
    work()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(_CALLS_IN_GRAPH):
            work()
    return _median_microseconds(graph.replay) / _CALLS_IN_GRAPH


def _dtype(case: Case) -> torch.dtype:
    """A copy is of float32 where the row allows it."""
    if case.operation == "add_bf16":
        return torch.bfloat16
    return next(each for each in (torch.float32, torch.bfloat16, torch.uint8) if case.row_bytes % each.itemsize == 0)


def _indices(case: Case) -> torch.Tensor:
    if case.pattern == "routed":
        # PyTorch cannot send one row to several places, so it gathers the token of each place.
        experts = torch.rand((case.rows, EXPERTS), device="cuda").topk(TOP_K).indices
        return experts.flatten().argsort(stable=True) // TOP_K
    if case.operation == "copy_2d":
        return torch.arange(case.rows, device="cuda")
    indices = torch.randperm(case.table_rows, device="cuda")[: case.rows].clone()
    if case.pattern == "hot":
        indices[torch.randperm(case.rows, device="cuda")[: case.rows // 2]] = indices[0].item()
    return indices


def _spellings(case: Case, dst: torch.Tensor, src: torch.Tensor, indices: torch.Tensor) -> list[_Work]:
    if case.operation == "copy_2d":
        return [lambda: dst.copy_(src)]
    if case.operation == "gather" or case.pattern == "routed":
        return [lambda: torch.index_select(src, 0, indices, out=dst), lambda: src[indices]]
    if case.operation == "scatter":
        return [lambda: dst.index_copy_(0, indices, src), lambda: dst.index_put_((indices,), src)]
    return [lambda: dst.index_add_(0, indices, src), lambda: dst.scatter_add_(0, indices[:, None].expand_as(src), src)]


def _is_right(case: Case, table: torch.Tensor, dense: torch.Tensor, indices: torch.Tensor) -> bool:
    """Each row of `dense` is in the table. Sums of many rows round freely, so those are left out."""
    same = torch.gather(table, 0, indices[:, None].expand_as(dense)).eq(dense).all(dim=1)
    if case.pattern == "hot":
        same |= torch.bincount(indices)[indices] > 1
    return bool(same.all())


def _measure(case: Case) -> float:
    dtype = _dtype(case)
    width = case.row_bytes // dtype.itemsize
    table = torch.empty((case.table_rows, case.pitch // dtype.itemsize), dtype=dtype, device="cuda")[:, :width]
    dense = torch.empty((case.rows, width), dtype=dtype, device="cuda")
    indices = _indices(case)
    dst, src = (dense, table) if case.operation in ("gather", "copy_2d") else (table, dense)
    src.uniform_(1, 2) if dtype.is_floating_point else src.random_(1, 256)

    times = []
    for work in _spellings(case, dst, src, indices):
        times.append(_median_microseconds_in_graph(work) if case.timing == "graph" else _median_microseconds(work))
        dst.zero_()
        result = work()
        sides = (src, result) if dst is dense or case.pattern == "routed" else (result, src)
        if not _is_right(case, *sides, indices):
            raise RuntimeError(f"PyTorch's result is wrong for {case}")
    return min(times)


def main() -> None:
    """Prints records as record.h does."""
    if not torch.cuda.is_available():
        sys.exit("error: PyTorch finds no GPU")
    print(torch.cuda.get_device_name(0), f"PyTorch {torch.__version__.partition('+')[0]}", "release", sep="\t")
    for case in map(Case.parse, sys.stdin):
        if "pytorch" in case.contenders():
            print(case.name, "pytorch", f"{_measure(case):.4f}", sep="\t", flush=True)
    print("end")


if __name__ == "__main__":
    main()
