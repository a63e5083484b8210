"""The lit format of the matrix. Each cell is a test, which builds the tour and runs it as far as this machine can."""

import os
from collections.abc import Iterator
from pathlib import Path

import lit.formats
import lit.Test
from cells import Cell
from commands import TOUR, build_command, target_of
from execution import Execution
from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig
from suite_format import result_of
from toolchain import Toolchain


class MatrixFormat(lit.formats.TestFormat):  # type: ignore[misc]
    def __init__(self, toolchain: Toolchain, installed: Path, clang: str, cells: list[Cell]) -> None:
        self.toolchain = toolchain
        self.installed = installed
        self.clang = clang
        self.cells = {cell.name(): cell for cell in cells}

    def getTestsInDirectory(
        self, suite: lit.Test.TestSuite, path: tuple[str, ...], lit_config: LitConfig, config: TestingConfig
    ) -> Iterator[lit.Test.Test]:
        return (lit.Test.Test(suite, (name,), config) for name in self.cells if not path)

    def execute(self, test: lit.Test.Test, lit_config: LitConfig) -> lit.Test.Result:
        cell = self.cells[test.path_in_suite[-1]]
        # clang looks for nvlink on the PATH.
        path = f"{self.installed / cell.toolkit_folder()}/bin{os.pathsep}{os.environ['PATH']}"
        execution = Execution(
            source=TOUR.read_text(),
            build=build_command(cell, self.toolchain, self.installed, self.clang),
            program=Path(test.suite.exec_root) / "-".join(cell),
            wrapper=self.toolchain.wrapper,
            has_gpu=target_of(cell).runs_on(self.toolchain.capability),
            environment=test.config.environment | {"PATH": path},
            time_limit_s=1200,
        )
        return result_of(Execution.must_compile if cell.compiler == "nvrtc" else Execution.must_pass, execution)
