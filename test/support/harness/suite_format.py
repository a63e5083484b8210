"""The lit format. A .cpp file is one test for each target; a .cu or .test file is a script of RUN lines."""

import copy
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import lit.formats
import lit.Test
import lit.TestRunner
from durations import expected_seconds
from execution import Execution, TestError, halves, place, script_runs
from lit.LitConfig import LitConfig
from lit.TestingConfig import TestingConfig
from lit.TestRunner import IntegratedTestKeywordParser, ParserKind
from quoting import path_substitutions
from selection import Build, Everything, OnGpu
from summary import Place

_EACH_HEADER = "each_alone.test"
_KINDS = {
    ".pass.cpp": Execution.must_pass,
    ".fail.cpp": Execution.must_not_compile,
    ".runfail.cpp": Execution.must_fail,
}


def result_of(kind: Callable[[Execution], Place], execution: Execution) -> lit.Test.Result:
    try:
        return lit.Test.Result(lit.Test.PASS, "\n".join([kind(execution).value, *execution.log]))
    except TestError as error:
        return lit.Test.Result(lit.Test.FAIL, "\n".join([*execution.log, f"error: {error}"]))


class _TargetTest(lit.Test.Test):  # type: ignore[misc]
    def __init__(self, suite: lit.Test.TestSuite, path: tuple[str, ...], config: TestingConfig, build: Build) -> None:
        own = copy.copy(config)
        mode = "checked" if build.toolchain.checked else "release"
        own.available_features = config.available_features - {"checked", "release"} | {mode} | build.target.features()
        super().__init__(suite, path, own)
        self.build = build
        self.target = build.target

    def getFullName(self) -> str:
        return f"{super().getFullName()} [{self.target.name}]"

    def program(self) -> Path:
        return Path(f"{self.getExecPath()}.{self.target.name}")


class SuiteFormat(lit.formats.ShTest):  # type: ignore[misc]
    def __init__(self, selection: Everything | OnGpu) -> None:
        super().__init__()
        self.selection = selection
        self.toolchain = selection.toolchain
        self._include = self.toolchain.root / "include" / "cuda"

    def getTestsForPath(
        self, suite: lit.Test.TestSuite, path: tuple[str, ...], lit_config: LitConfig, config: TestingConfig
    ) -> Iterator[lit.Test.Test]:
        name, source = "/".join(path), Path(suite.getSourcePath(path)).read_text()
        if name.endswith(".cpp"):
            tests = [_TargetTest(suite, path, config, build) for build in self.selection.builds(name, source)]
        elif not self.selection.has_script(name, source):
            return
        elif path[-1] == _EACH_HEADER:
            for file in sorted(file for file in self._include.rglob("*") if file.is_file()):
                header = file.relative_to(self._include)
                for target in self.selection.header_targets(header):
                    yield _TargetTest(suite, (*path[:-1], *header.parts), config, Build(self.toolchain, target))
            return
        else:
            tests = list(super().getTestsForPath(suite, path, lit_config, config))
        for test in tests:
            test.previous_elapsed = test.previous_elapsed or expected_seconds(name, source)
            yield test

    def execute(self, test: lit.Test.Test, lit_config: LitConfig) -> lit.Test.Result:
        if isinstance(test, _TargetTest) and not test.getSourcePath().endswith(".cpp"):
            return self._execute_header(test)

        source = Path(test.getSourcePath()).read_text()
        if isinstance(test, _TargetTest):
            return self._execute_program(test, source)
        return self._execute_script(test, source, lit_config)

    def _execute_script(self, test: lit.Test.Test, source: str, lit_config: LitConfig) -> lit.Test.Result:
        # lit would put these in without quotes. They go last, as other substitutions use them or begin like them.
        file = Path(test.getSourcePath())
        _, temporary = lit.TestRunner.getTempPaths(test)
        paths = {"%s": str(file), "%S": str(file.parent), "%p": str(file.parent), "%t": f"{temporary}.tmp"}
        test.config = copy.copy(test.config)
        test.config.substitutions = [*test.config.substitutions, *path_substitutions(paths)]

        result = super().execute(test, lit_config)
        ran = place(halves(source), self.toolchain.capability is not None) if script_runs(source) else Place.COMPILED
        result.output = f"{ran.value}\n{result.output}"
        return result

    def _execute_program(self, test: _TargetTest, source: str) -> lit.Test.Result:
        kind = next((run for suffix, run in _KINDS.items() if test.getSourcePath().endswith(suffix)), None)
        if kind is None:
            return lit.Test.Result(lit.Test.UNRESOLVED, f"the name must end in one of {', '.join(_KINDS)}")

        definitions = IntegratedTestKeywordParser("ADDITIONAL_COMPILE_DEFINITIONS:", ParserKind.LIST, initial_value=[])
        options = IntegratedTestKeywordParser("ADDITIONAL_COMPILE_OPTIONS_CUDA:", ParserKind.LIST, initial_value=[])
        unsupported = lit.TestRunner.parseIntegratedTestScript(test, [definitions, options], require_script=False)
        if isinstance(unsupported, lit.Test.Result):
            if test.build.demanded and unsupported.code == lit.Test.UNSUPPORTED:
                return lit.Test.Result(lit.Test.FAIL, f"gpu_sample.py lists it, but: {unsupported.output}")
            return unsupported

        # A warning must not pass for the error that a .fail.cpp test expects: a user's build would go on.
        toolchain = replace(test.build.toolchain, strict=kind is not Execution.must_not_compile)
        execution = Execution(
            source=source,
            build=toolchain.test_command(test.target, test.getSourcePath(), definitions.getValue(), options.getValue()),
            program=test.program(),
            wrapper=self.toolchain.wrapper,
            has_gpu=test.target.runs_on(self.toolchain.capability),
            environment=test.config.environment,
            simulated=test.target.is_simulated,
        )
        return result_of(kind, execution)

    def _execute_header(self, test: _TargetTest) -> lit.Test.Result:
        build = self.toolchain.header_command(test.target, self._include.joinpath(*test.path_in_suite[1:]))
        return result_of(
            Execution.must_compile, Execution("", build, test.program(), [], False, test.config.environment)
        )
