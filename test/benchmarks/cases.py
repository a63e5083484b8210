"""What the launchers' benchmark measures."""

from collections.abc import Sequence
from dataclasses import dataclass

TABLE_BYTES = 4 << 30
DENSE_BYTES = 1 << 30
EXPERTS, TOP_K = 256, 8

MEMCPY = f"memcpy {DENSE_BYTES}"

SWEEP = (16, 32, 64, 100, 128, 256, 400, 512, 1024, 2048, 2408, 4096, 4098, 8192, 14336, 65536)
_OFF_SWEEP = (99, 201, 258, 288, 516, 544, 640, 768, 1056, 1536, 2049, 2080, 3001, 4099, 7168, 14338)
_ELEMENT_BYTES = {"gather": 1, "scatter": 1, "add_f32": 4, "add_bf16": 2}
_WIDTH_AND_PITCH = (
    (16, 64),
    (64, 256),
    (256, 1024),
    (400, 512),
    (1024, 4096),
    (4096, 8192),
    (4100, 8200),
    (16384, 32768),
)
_TOKENS_AND_BYTES = ((16384, 14336), (16384, 7168), (32768, 4096), (4096, 14336))


@dataclass(frozen=True)
class Case:
    suite: str
    operation: str
    row_bytes: int
    rows: int
    table_rows: int
    pitch: int
    pattern: str = "distinct"
    max_blocks: int = 0
    timing: str = "alone"

    @property
    def name(self) -> str:
        """The line that rows.cu and torch_peer.py read, and under which they record their times."""
        sizes = f"{self.row_bytes} {self.rows} {self.table_rows} {self.pitch}"
        return f"{self.operation} {self.pattern} {self.timing} {sizes} {self.max_blocks}"

    @staticmethod
    def parse(name: str) -> "Case":
        operation, pattern, timing, *numbers = name.split()
        row_bytes, rows, table_rows, pitch, max_blocks = map(int, numbers)
        return Case("", operation, row_bytes, rows, table_rows, pitch, pattern, max_blocks, timing)

    def contenders(self) -> list[str]:
        """Who runs this case in a release build for sm_90 or later."""
        if self.timing == "host":
            return ["ours", "ours_overlap", "bare_launch"]
        has_peers = self.pattern == "distinct" and self.timing == "alone" and self.max_blocks == 0
        runs = {
            "ours": True,
            "ours_overlap": self.timing == "graph",
            "ours_bulk": (self.row_bytes | self.pitch) % 16 == 0,
            "ours_plain": True,
            "plain_kernel": has_peers,
            "cub": has_peers and self.operation in ("gather", "scatter"),
            "memcpy_2d": has_peers and self.operation == "copy_2d",
            "pytorch": self.max_blocks == 0,
        }
        return [contender for contender, does in runs.items() if does]

    def gb_per_s(self, microseconds: float) -> float:
        """The dense side's bytes, counted once, and once more for each place they go to. Indices do not count."""
        places = TOP_K if self.pattern == "routed" else 1
        return 1e-3 * (1 + places) * self.rows * self.row_bytes / microseconds


def _in_table(suite: str, operation: str, row_bytes: int, rows: int, max_blocks: int = 0) -> Case:
    table_rows = TABLE_BYTES // row_bytes
    timing = suite if suite in ("graph", "host") else "alone"
    return Case(suite, operation, row_bytes, rows, table_rows, row_bytes, "distinct", max_blocks, timing)


def sweep(suite: str, sizes: Sequence[int], operations: Sequence[str] = tuple(_ELEMENT_BYTES)) -> list[Case]:
    return [
        _in_table(suite, operation, size, min(1 << 23, DENSE_BYTES // size))
        for operation in operations
        for size in sizes
        if size % _ELEMENT_BYTES[operation] == 0
    ]


def all_cases() -> list[Case]:
    copies = ("gather", "scatter")
    return [
        *sweep("sweep", SWEEP),
        *sweep("off_sweep", _OFF_SWEEP, copies),
        *(
            Case("hot", operation, size, 1 << 20, 1 << 22, size, "hot")
            for operation, size in (("add_f32", 512), ("add_bf16", 256), ("gather", 512))
        ),
        *(Case("routing", "scatter", size, n, n * TOP_K, size, "routed") for n, size in _TOKENS_AND_BYTES),
        *(
            Case("2d", "copy_2d", width, (512 << 20) // width, (512 << 20) // width, pitch)
            for width, pitch in _WIDTH_AND_PITCH
        ),
        *(_in_table("few_blocks", operation, 4096, 1 << 18, max_blocks=16) for operation in copies),
        *(
            _in_table("graph", operation, size, rows)
            for operation in (*copies, "add_f32")
            for size in (256, 4096)
            for rows in (1, 32, 1024)
        ),
        *(_in_table("host", operation, 256, 32) for operation in (*copies, "add_f32")),
        *(_in_table("scaling", operation, 1024, rows) for operation in (*copies, "add_f32") for rows in (10**5, 10**6)),
    ]


def select(*suites: str, operation: str | None = None) -> list[Case]:
    return [case for case in all_cases() if case.suite in suites and operation in (None, case.operation)]


def checked_cases() -> list[Case]:
    """The cases of the sweep that a checked build runs too."""
    return sweep("sweep", (256, 1024, 4096), ("gather", "scatter", "add_f32"))
