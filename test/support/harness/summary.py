"""Counts lit's results, and keeps apart where the passing tests ran."""

import re
from collections import Counter
from enum import Enum
from typing import Any

BUILT_IN = "[harness] built in "  # Begins a line of a .cpp test's output.


class Place(Enum):
    """The first line of a passing test's output."""

    GPU = "ran on a GPU"
    SIMULATOR = "ran in the simulator"
    HOST = "ran on the host only"
    COMPILED = "only compiled"


def slowest(tests: list[dict[str, Any]], count: int) -> str:
    """The tests that took longest, with the compiler's share where it is known."""
    timed = sorted((test for test in tests if test.get("elapsed")), key=lambda test: -test["elapsed"])
    lines = [f"The tests took {sum(test['elapsed'] for test in timed):.0f} s together. The slowest:"]
    for test in timed[:count]:
        built = re.search(rf"^{re.escape(BUILT_IN)}(.*)", test["output"], re.MULTILINE)
        share = f", built in {built[1]}" if built else ""
        lines.append(f"{test['elapsed']:4.0f} s {test['name'].partition(' :: ')[2]}{share}")
    return "\n".join(lines)


def summarise(tests: list[dict[str, str]]) -> str:
    """`tests` are the entries of lit's JSON report."""
    codes = Counter(test["code"] for test in tests)
    places = Counter(Place(test["output"].partition("\n")[0]) for test in tests if test["code"] == "PASS")
    passed = codes["PASS"] + codes["XFAIL"]
    skipped = codes["UNSUPPORTED"] + codes["SKIPPED"] + codes["EXCLUDED"]
    lines = [f"{places[place]:4} {place.value}" for place in Place]
    return "\n".join([*lines, f"{passed} passed, {len(tests) - passed - skipped} failed, {skipped} skipped"])
