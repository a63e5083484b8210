"""Builds and runs one .pass.cpp, .fail.cpp or .runfail.cpp test for one target."""

import fcntl
import re
import shlex
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from summary import BUILT_IN, Place

_DEVICE_HALF_RAN = "[harness] the device half ran"  # Printed by force_include.h.


class TestError(Exception):
    """The test did not do what its kind demands."""


def halves(source: str) -> set[str]:
    """The halves of a test that check something. A comment such as `runs-on: host` names only one."""
    match = re.search(r"^// runs-on: (host|device|simulator)$", source, re.MULTILINE)
    return {match[1]} if match else {"host", "device"}


def script_runs(source: str) -> bool:
    """Whether a test of RUN lines runs a program that it built."""
    return "%t.exe" in source or "// runs-on:" in source


def is_for_simulator_only(source: str) -> bool:
    return "// REQUIRES: simulator" in source


def uses_device(source: str) -> bool:
    """A test that runs on the host may still ask for the GPU, and then check more."""
    return "device" in halves(source) or "has_gpu()" in source


def place(checking: set[str], has_gpu: bool) -> Place:
    if "simulator" in checking:
        return Place.SIMULATOR
    if has_gpu and "device" in checking:
        return Place.GPU
    return Place.HOST if "host" in checking else Place.COMPILED


@dataclass
class Execution:
    source: str
    build: list[str]
    program: Path
    wrapper: list[str]
    has_gpu: bool
    environment: dict[str, str]
    simulated: bool = False
    time_limit_s: int = 200
    log: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.program.parent.mkdir(parents=True, exist_ok=True)

    def _run(self, command: list[str], **variables: str) -> subprocess.CompletedProcess[str]:
        # A program that this GPU cannot run must not see it.
        hidden = {} if self.has_gpu else {"CUDA_VISIBLE_DEVICES": ""}
        line = "$ " + shlex.join([*(f"{name}={value}" for name, value in variables.items()), *command])
        try:
            result = subprocess.run(
                command,
                env=self.environment | hidden | variables,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
                timeout=self.time_limit_s,
                check=False,
            )
        except subprocess.TimeoutExpired as error:
            self.log.append(line)
            raise TestError(f"it did not end within {self.time_limit_s} s") from error
        self.log.append(f"{line}\n{result.stdout}")
        return result

    def must_compile(self) -> Place:
        start = time.monotonic()
        if self._run([*self.build, "-o", str(self.program)]).returncode != 0:
            raise TestError("it did not compile")
        self.log.append(f"{BUILT_IN}{time.monotonic() - start:.0f} s")
        return Place.COMPILED

    def _expected_errors(self) -> list[str]:
        """A comment on the next line may give the simulator another message, or none."""
        pattern = r"// expected-error \{\{(.+)\}\}(\n *// In the simulator: (?:\{\{(.+)\}\}|left out))?"
        cases = re.findall(pattern, self.source)
        messages = [other if self.simulated and differs else message for message, differs, other in cases]
        if not messages:
            raise TestError("it has no `// expected-error {{...}}` comment")
        return messages

    @staticmethod
    def _expect_failure(result: subprocess.CompletedProcess[str], message: str) -> None:
        if result.returncode == 0:
            raise TestError(f"it succeeded, but should have failed with: {message}")
        if message not in result.stdout:
            raise TestError(f"it failed, but not with: {message}")

    def must_pass(self) -> Place:
        self.must_compile()
        result = self._run([*(self.wrapper if self.has_gpu else []), str(self.program)])
        if result.returncode != 0:
            raise TestError(f"it ended with status {result.returncode}")
        if (self.has_gpu or self.simulated) and _DEVICE_HALF_RAN not in result.stdout:
            raise TestError("the device half did not run")
        return Place.SIMULATOR if self.simulated else place(halves(self.source), self.has_gpu)

    def must_not_compile(self) -> Place:
        messages = self._expected_errors()
        result = self._run([*self.build, "-c", "-o", str(self.program)])
        # A diagnostic that quotes the source line must not match its own comment.
        result.stdout = re.sub(r"// expected-error.*", "", result.stdout)
        for message in messages:
            self._expect_failure(result, message)
        return Place.COMPILED

    def must_fail(self) -> Place:
        """Each expected error is a case, and the n-th case gets n arguments. Each half must fail by itself."""
        messages = self._expected_errors()
        self.must_compile()
        checking = halves(self.source)
        if self.simulated:
            self._each_case_must_fail(messages, skipped_half="host" if "host" in checking else "")
            if is_for_simulator_only(self.source):
                self._each_case_must_fail_under_other_seeds(len(messages))
            return Place.SIMULATOR
        if "host" in checking:
            self._each_case_must_fail(messages, skipped_half="device")
        if "device" in checking and self.has_gpu:
            # The driver recovers from one trap at a time, and takes several times as long if others are waiting.
            with Path(tempfile.gettempdir(), "traps.lock").open("w") as lock:
                fcntl.flock(lock, fcntl.LOCK_EX)
                # A host half that does not fail sets up the device half, or launches kernels of its own.
                self._each_case_must_fail(messages, skipped_half="host" if "host" in checking else "")
        return place(checking, self.has_gpu)

    def _each_case_must_fail(self, messages: list[str], skipped_half: str) -> None:
        for case, message in enumerate(messages):
            if not message:
                continue
            result = self._run([str(self.program), *["case"] * case], TEST_SKIP_HALF=skipped_half)
            self._expect_failure(result, message)
            if result.stdout.count(message) > 1:
                raise TestError(f"it reported more than once: {message}")

    def _each_case_must_fail_under_other_seeds(self, cases: int) -> None:
        """The words depend on which thread comes first. With no addr2line on the PATH, a report takes no time."""
        for case, seed in product(range(cases), range(1, 12)):
            result = self._run([str(self.program), *["case"] * case], CUDA_BARRIER_EXT_SEED=str(seed), PATH="/none")
            self._expect_failure(result, "cuda::barrier_ext::")
