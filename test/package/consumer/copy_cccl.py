"""Copies the toolkit's CCCL to the prefix `cccl`, and marks it: a program that is built with the copy says so."""

import shutil
import sys
from pathlib import Path

_MARK = """
#ifndef OWN_CCCL
#define OWN_CCCL
#include <cstdio>
inline const int own_cccl = std::puts("Built with the project's own CCCL.");
#endif
"""


def main(include_flags: list[str]) -> None:
    folders = [Path(flag.removeprefix("-I")) for flag in include_flags]
    headers = next(folder for folder in folders if (folder / "cuda" / "barrier").exists())
    for name in ("cub", "cuda", "nv", "thrust"):
        shutil.copytree(headers / name, Path("cccl/include", name))
    shutil.copytree(folders[0].parent / "lib" / "cmake", "cccl/lib/cmake")
    with Path("cccl/include/cuda/barrier").open("a") as header:
        header.write(_MARK)


if __name__ == "__main__":
    main(sys.argv[1:])
