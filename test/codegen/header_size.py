"""Compares the preprocessed lines of <cuda/barrier_ext> with those of <cuda/barrier>."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path


def lines_of_code(compiler: list[str], header: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "include.cu"
        source.write_text(f"#include <{header}>\n")
        text = subprocess.run([*compiler, "-E", str(source)], check=True, stdout=subprocess.PIPE, text=True).stdout
    return sum(1 for line in text.splitlines() if line.strip() and not line.startswith("#"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=float, required=True, help="the largest ratio that passes")
    parser.add_argument("compiler", nargs="+")
    arguments = parser.parse_args()

    ours = lines_of_code(arguments.compiler, "cuda/barrier_ext")
    base = lines_of_code(arguments.compiler, "cuda/barrier")
    print(f"{ours} lines against {base}, a ratio of {ours / base:.2f}")
    return 0 if ours <= arguments.limit * base else 1


if __name__ == "__main__":
    sys.exit(main())
