"""Compares the preprocessed lines of the library's headers with those of <cuda/barrier>, under each version of CCCL."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

_LIMITS = {"barrier_ext_device": 1.4, "barrier_ext": 1.8}

# In CCCL 2.8, the mdspan and the array that tiles are made of add a third to <cuda/barrier> by themselves, so 1.4 is
# missed there: the ratio is 1.48 with the standard library of GCC 12, and 1.51 with that of GCC 13.
_LIMITS_IN_2_8 = _LIMITS | {"barrier_ext_device": 1.55}


def lines_of_code(compiler: list[str], header: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "include.cu"
        source.write_text(f"#include <cuda/{header}>\n")
        text = subprocess.run([*compiler, "-E", str(source)], check=True, stdout=subprocess.PIPE, text=True).stdout
    return sum(1 for line in text.splitlines() if line.strip() and not line.startswith("#"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("versions", type=Path, help="a folder that has the headers of CCCL X.Y in its folder X.Y")
    parser.add_argument("compiler", nargs="+")
    arguments = parser.parse_args()

    within = []
    for version in sorted(arguments.versions.glob("?.?")):
        compiler = [*arguments.compiler, f"-I{version}", "-DCCCL_DISABLE_CTK_COMPATIBILITY_CHECK"]
        base = lines_of_code(compiler, "barrier")
        for header, limit in (_LIMITS_IN_2_8 if version.name == "2.8" else _LIMITS).items():
            ratio = lines_of_code(compiler, header) / base
            print(f"CCCL {version.name}: <cuda/{header}> has {ratio:.2f} times the {base} lines, and may have {limit}")
            within.append(ratio <= limit)
    return 0 if within and all(within) else 1


if __name__ == "__main__":
    sys.exit(main())
