"""Times a compiler on an empty kernel that includes <cuda/barrier_ext>, and on one that includes <cuda/barrier>."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path


def processor_seconds(command: list[str], header: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "empty.cu"
        source.write_text(f"#include <{header}>\n__global__ void empty() {{}}\n")
        before = os.times()
        subprocess.run([*command, str(source)], check=True)
        after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=float, required=True, help="the largest ratio that passes")
    parser.add_argument("--rounds", type=int, default=3, help="the least number of rounds")
    parser.add_argument("command", nargs="+")
    arguments = parser.parse_args()

    # A shared machine's speed drifts both ways, so the runs alternate and are summed. A miss gets more rounds.
    ours = base = 0.0
    for done in range(1, 10 * arguments.rounds + 1):
        base += processor_seconds(arguments.command, "cuda/barrier")
        ours += processor_seconds(arguments.command, "cuda/barrier_ext")
        print(f"After {done} rounds: {ours:.2f} s against {base:.2f} s, a ratio of {ours / base:.2f}")
        if done >= arguments.rounds and ours <= arguments.limit * base:
            return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
