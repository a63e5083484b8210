"""The tables and figures about the cases of pipeline.cu and transpose.cu, under the names of their markers."""

from results import Records
from tables import extent, table

_STREAM_BYTES = 1 << 30
_SUM_PEERS = {
    "ring": "PTX ring",
    "fenced_ring": "With the fence",
    "elected_ring": "With an elected lane too",
    "cuda_pipeline": "`cuda::pipeline`",
}
_SOURCES = {"DRAM": 1 << 30, "L2": 16 << 20}
_MULTICAST_KB, _SHARERS = (16, 32), (2, 4)

SUM_KB = (4, 8, 16)
LARGE_ROW_DOTS = [(size, *shape) for size in (4, 2) for shape in ((201088, 2880), (65536, 4096), (16384, 16384))]
TRANSPOSES = ((16384, 16384), (4096, 4096), (65536, 1024), (10004, 20004))


def sum_case(tile_kb: int) -> str:
    return f"sum {_STREAM_BYTES} {tile_kb << 10}"


def row_dot_case(weight_bytes: int, rows: int, columns: int, timing: str = "alone") -> str:
    return f"row_dot {timing} {weight_bytes} {rows} {columns}"


def transpose_case(rows: int, columns: int) -> str:
    return f"transpose {rows} {columns}"


def _rate(size: int, microseconds: float) -> str:
    return f"{1e-3 * size / microseconds:.0f}"


def _sums(times: Records) -> dict[str, str]:
    def over(tile_kb: int, peer: str) -> float:
        return times.microseconds(sum_case(tile_kb), peer) / times.microseconds(sum_case(tile_kb))

    def rate(tile_kb: int, contender: str) -> str:
        return _rate(_STREAM_BYTES, times.microseconds(sum_case(tile_kb), contender))

    rows = [
        [f"{tile} KB", rate(tile, "ours"), *(f"{rate(tile, peer)} ({over(tile, peer):.3f})" for peer in _SUM_PEERS)]
        for tile in SUM_KB
    ]
    return {
        "sum": table(["Tile", "`bulk_pipeline`", *_SUM_PEERS.values()], rows),
        "sum-over-ring": extent(over(tile, "ring") for tile in SUM_KB),
        "sum-over-cuda-pipeline": f"{over(4, 'cuda_pipeline'):.1f}",
    }


def _multicasts(times: Records) -> dict[str, str]:
    rows, gains = [], []
    for source, buffer_bytes in _SOURCES.items():
        for tile in _MULTICAST_KB:
            row = [source, f"{tile} KB"]
            for sharers in _SHARERS:
                case = f"multicast {_STREAM_BYTES} {buffer_bytes} {tile << 10} {sharers}"
                apart, together = times.microseconds(case, "separate"), times.microseconds(case, "multicast")
                gains.append(apart / together)
                size = sharers * _STREAM_BYTES
                row += [_rate(size, apart), f"{_rate(size, together)} ({gains[-1]:.2f})"]
            rows.append(row)
    heading = ["Source", "Tile", *(each for n in _SHARERS for each in (f"{n} blocks, separate", "Multicast"))]
    return {"multicast": table(heading, rows), "multicast-gain": extent(gains)}


def _row_dots(times: Records) -> str:
    def row(weight_bytes: int, rows: int, columns: int, timing: str = "alone") -> list[str]:
        case, size = row_dot_case(weight_bytes, rows, columns, timing), weight_bytes * rows * columns
        ours, peer = times.microseconds(case), times.microseconds(case, "cublas")
        name = f"f{8 * weight_bytes}, {rows} x {columns}{', from L2 in a graph' if timing == 'graph' else ''}"
        return [name, f"{ours:.1f}", _rate(size, ours), f"{peer:.1f}", _rate(size, peer), f"{peer / ours:.3f}"]

    heading = ["Weights", "µs", "GB/s", "cuBLAS, µs", "GB/s", "Speed over cuBLAS"]
    return table(heading, [*(row(*each) for each in LARGE_ROW_DOTS), row(4, 128, 2880), row(4, 128, 2880, "graph")])


def _transposes(times: Records) -> dict[str, str]:
    def percent(case: str, contender: str) -> float:
        return 100 * times.microseconds(case, "memcpy") / times.microseconds(case, contender)

    def row(rows: int, columns: int) -> list[str]:
        case, size = transpose_case(rows, columns), 2 * 4 * rows * columns
        return [
            f"{rows} x {columns}",
            f"{times.microseconds(case):.1f}",
            *(_rate(size, times.microseconds(case, each)) for each in ("ours", "memcpy")),
            *(f"{percent(case, each):.1f}" for each in ("ours", "plain_kernel")),
        ]

    heading = ["f32", "µs", "GB/s", "memcpy, GB/s", "% of memcpy", "Plain kernel, %"]
    return {
        "transpose": table(heading, (row(*each) for each in TRANSPOSES)),
        "large-transpose": f"{percent(transpose_case(*TRANSPOSES[0]), 'ours'):.0f}%",
    }


def kernel_figures(pipeline: Records, transpose: Records) -> dict[str, str]:
    return {**_sums(pipeline), **_multicasts(pipeline), "row-dot": _row_dots(pipeline), **_transposes(transpose)}
