"""Checks an export for CCCL against the checkout: it has every test and header, their helpers, and nothing else."""

import filecmp
import re
import sys
from pathlib import Path


def _files(folder: Path) -> set[Path]:
    return {path.relative_to(folder) for path in folder.rglob("*") if path.is_file()}


def main(root: Path, export: Path) -> None:
    folder = export.resolve() / "test/libcudacxx/cuda/barrier_ext"
    tests = {
        path
        for path in _files(root / "test")
        if path.name.endswith((".pass.cpp", ".fail.cpp", ".runfail.cpp"))
        and path.parts[0] not in ("docs", "matrix", "simulator")
    }
    helpers = {
        (folder / path.parent / name).resolve().relative_to(folder)
        for path in _files(folder)
        for name in re.findall(r'#\s*include\s*"(.+?)"', (folder / path).read_text())
        if name != "test_macros.h"
    }
    originals = {
        Path("include", path): root / "include" / path
        for path in _files(root / "include")
        if "simulator" not in str(path)
    }
    originals |= {(folder / path).relative_to(export.resolve()): root / "test" / path for path in tests | helpers}

    assert not (difference := _files(export) ^ set(originals)), f"missing or in excess: {difference}"
    for path, original in originals.items():
        assert filecmp.cmp(export / path, original, shallow=False), f"{path} was changed"
        assert "harness" not in path.parts, f"{path} is part of the harness"


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
