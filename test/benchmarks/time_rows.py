"""Times the launchers on some row sizes or suites, and prints a table. It leaves the docs alone."""

import argparse
import importlib.util
import sys
import tempfile
from pathlib import Path

from cases import DENSE_BYTES, all_cases, select, sweep
from launcher_figures import CONTENDERS, shape
from results import Records, results_file
from run_benchmark import program_step, pytorch_step
from tables import duration, table


def _row_bytes(text: str) -> int:
    if not text.isdigit() or not 1 <= int(text) <= DENSE_BYTES:
        raise argparse.ArgumentTypeError(f"a row has 1 to 2^30 bytes, not {text}")
    return int(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of the built benchmarks")
    only = parser.add_mutually_exclusive_group(required=True)
    only.add_argument("--suites", nargs="+", choices=list(dict.fromkeys(case.suite for case in all_cases())))
    only.add_argument("--row-bytes", type=_row_bytes, nargs="+")
    arguments = parser.parse_args()

    cases = sweep("sweep", arguments.row_bytes) if arguments.row_bytes else select(*arguments.suites)
    steps = [program_step(arguments.programs, "rows", cases)]
    if importlib.util.find_spec("torch"):
        steps.append(pytorch_step(cases))

    times: dict[tuple[str, str], float] = {}
    with tempfile.TemporaryDirectory() as folder:
        for step in steps:
            if not step.run(Path(folder)):
                sys.exit(1)
            times |= Records.parse(step.name, results_file(Path(folder), step.name).read_text(encoding="utf-8")).times

    present = [each for each in CONTENDERS if any((case.name, each) in times for case in cases)]
    rows = [
        [shape(case), *(duration(times[case.name, each]) if (case.name, each) in times else "" for each in present)]
        for case in cases
    ]
    print(table(["Rows x bytes", *(f"{CONTENDERS[each]}, µs" for each in present)], rows))


if __name__ == "__main__":
    main()
