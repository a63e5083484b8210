"""Usage: simulator_figures.py PROGRAM. Runs the simulator's benchmark on one core, and rewrites its docs table."""

import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import median

import markers
from tables import table

_PAGE = Path(__file__).resolve().parents[2] / "docs" / "simulator.md"
_BLOCKS = (1000, 10000)
_RUNS = 5


def _run(program: str, blocks: int) -> list[float]:
    return list(map(float, subprocess.check_output([program, str(blocks)], text=True).split()))


def _row(blocks: int, runs: list[list[float]]) -> list[str]:
    seconds, data, simulator = map(median, zip(*runs, strict=True))
    return [f"{blocks:,}", f"{seconds:.2f}", f"{data / 1e6:.1f}", f"{simulator / 1e6:.1f}"]


def main(program: str) -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    # The sizes take turns, so that a slow spell of the machine does not fall on one of them.
    rounds = [{blocks: _run(program, blocks) for blocks in _BLOCKS} for _ in range(_RUNS)]
    rows = [_row(blocks, [each[blocks] for each in rounds]) for blocks in _BLOCKS]
    cpu = re.search(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    figures = {
        "cpu": cpu[1] if cpu else os.uname().machine,
        "simulator": table(["Blocks", "Seconds", "The data, MB", "The simulator, MB"], rows),
    }
    _PAGE.write_text(markers.fill(_PAGE.name, _PAGE.read_text(encoding="utf-8"), figures), encoding="utf-8")
    print(*figures.values(), f"Rewrote {_PAGE}.", sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
