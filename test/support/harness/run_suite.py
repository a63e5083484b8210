"""Usage: run_suite.py LIT [lit's arguments]. Runs lit, then prints the summary."""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from summary import slowest, summarise


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "report.json"
        status = subprocess.run([*sys.argv[1:], "--verbose", f"--output={report}"], check=False).returncode
        if report.exists():
            tests = json.loads(report.read_text())["tests"]
            print(f"\n{slowest(tests, 15)}\n\n{summarise(tests)}")
    return status


if __name__ == "__main__":
    sys.exit(main())
