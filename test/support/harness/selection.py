"""Which tests a run has, and what each is built for: all of them, or those that need a GPU."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from execution import halves, script_runs
from gpu_sample import SAMPLE
from target import NO_GPU, Target
from toolchain import Toolchain, choice


@dataclass(frozen=True)
class Build:
    """One build of a .cpp test. If it is `demanded`, a test that does not support it fails and is not skipped."""

    toolchain: Toolchain
    target: Target
    demanded: bool = False


@dataclass(frozen=True)
class Everything:
    toolchain: Toolchain

    def has_script(self, source: str) -> bool:
        return True

    def builds(self, name: str, source: str) -> list[Build]:
        return [Build(self.toolchain, target) for target in self.toolchain.targets]


@dataclass(frozen=True)
class OnGpu:
    """Each test that uses the GPU, for its own target, and the sample for others."""

    toolchain: Toolchain

    def has_script(self, source: str) -> bool:
        return script_runs(source) and "device" in halves(source)

    def builds(self, name: str, source: str) -> list[Build]:
        # A test that runs on the host may still ask for the GPU, and then check more.
        if name.endswith(".fail.cpp") or not ("device" in halves(source) or "has_gpu()" in source):
            return []
        toolchain = replace(self.toolchain, quick_host=True)
        if re.search(r"^// REQUIRES:.*(?<!!)\brelease\b", source, re.MULTILINE):
            toolchain = replace(toolchain, checked=False)
        native, capability = toolchain.native, toolchain.capability
        others = [Target.parse(target, capability) for target, names in SAMPLE.items() if name in names]
        return [
            Build(toolchain, native),
            *(
                Build(toolchain, other, toolchain.checked)
                for other in others
                if other != native and other.runs_on(capability)
            ),
        ]


def select(params: dict[str, str], toolchain: Toolchain) -> Everything | OnGpu:
    # Every run checks the sample, so that a renamed test is missed without a GPU too.
    for name in (name for names in SAMPLE.values() for name in names):
        if not (Path(toolchain.root, "test", name).is_file() and name.endswith((".pass.cpp", ".runfail.cpp"))):
            raise ValueError(f"gpu_sample.py lists {name}, which is no .pass.cpp or .runfail.cpp test")
    if choice(params, "select", "all", "gpu") == "all":
        return Everything(toolchain)
    if toolchain.capability is None:
        raise ValueError(NO_GPU)
    if "targets" in params:
        raise ValueError("-Dselect=gpu chooses its own targets: use -Dtargets with the preset `test`")
    return OnGpu(toolchain)
