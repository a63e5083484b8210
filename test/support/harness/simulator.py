"""Usage: simulator.py FLAGS COMPILER ARGUMENTS... -o PROGRAM. Builds one source file into a simulated program.

CMake writes the file FLAGS from the target barrier_ext::simulator: a list for the compiler, then one for the linker.
"""

import subprocess
import sys
from pathlib import Path


def split(cmake_list: str) -> list[str]:
    words = [[item] if not item.startswith("SHELL:") else item[6:].split() for item in cmake_list.split(";") if item]
    return [word for item in words for word in item]


def main(flags: Path, compiler: str, *arguments: str) -> int:
    compile_flags, link_flags = map(split, flags.read_text().splitlines())
    *sources, _, program = arguments
    # Lines are all that a report needs, and take less time to build than whole debug information.
    compile_command = [compiler, *compile_flags, "-g1", *sources]
    if "-c" in sources:
        return subprocess.call([*compile_command, "-o", program])
    if status := subprocess.call([*compile_command, "-c", "-o", f"{program}.o"]):
        return status
    return subprocess.call([compiler, f"{program}.o", *link_flags, "-pthread", "-o", program])


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), *sys.argv[2:]))
