"""Turns lit's parameters into compiler commands."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from pathlib import Path

from target import Target, gpu_capability

_HARNESS = Path(__file__).resolve().parent
HARNESS_FLAGS = [f"-I{_HARNESS}", "-include", str(_HARNESS / "force_include.h")]
HOST_WARNINGS = ["-Wall", "-Wextra", "-Werror"]


def find_tool(params: dict[str, str], name: str, *other_names: str) -> str:
    """The program that the parameter `name` gives, or else the first of these names on the PATH."""
    candidates = [params[name]] if name in params else [*other_names, name]
    for candidate in candidates:
        if path := shutil.which(candidate):
            return path
    raise ValueError(f"cannot find {' or '.join(candidates)}: pass -D{name}=PATH, or use the CMake preset")


def choice(params: dict[str, str], name: str, *allowed: str) -> str:
    value = params.get(name, allowed[0])
    if value not in allowed:
        raise ValueError(f"-D{name} must be one of {', '.join(allowed)}, but is {value!r}")
    return value


def _nvcc_settings(nvcc: str, name: str) -> list[str]:
    """nvcc's own view of its toolkit, which is right also when `nvcc` is a link or a wrapper."""
    plan = subprocess.run([nvcc, "--dryrun", "-c", "any.cu"], capture_output=True, text=True, check=True).stderr
    return re.findall(rf"^#\$ {name}=(.*)", plan, re.MULTILINE)


def toolkit_bin(nvcc: str) -> Path:
    return Path(_nvcc_settings(nvcc, "_HERE_")[0])


def toolkit_includes(nvcc: str) -> list[str]:
    """The folders in which nvcc finds CCCL and the runtime's headers, as flags for another compiler."""
    words = [word for line in _nvcc_settings(nvcc, r"\w*INCLUDES") for word in shlex.split(line)]
    return [f"-isystem{word.removeprefix('-I')}" for word in words if word != "-isystem"]


def nvrtc_library(nvcc: str) -> Path | None:
    """NVRTC is a package of its own in some toolkits. The wheel's file name has a version."""
    toolkit = toolkit_bin(nvcc).parent
    return min(
        (path for folder in ("lib*", "targets/*/lib") for path in toolkit.glob(f"{folder}/libnvrtc.so*")), default=None
    )


@dataclass(frozen=True)
class Toolchain:
    root: Path
    nvcc: str
    cxx: str
    standard: str
    checked: bool
    flags: list[str]
    wrapper: list[str]
    includes: list[str]
    capability: int | None
    targets: list[Target]
    simulator_flags: str | None
    strict: bool = True
    """Whether a warning, the library's included, is an error. If not, the library is a system header, as in CMake."""
    quick_host: bool = False
    """Whether nvcc's host code is optimised less, which shortens its build. Device code is the same either way."""
    precompiled: Path | None = None
    """A folder with a header for each target of the plain C++ compiler, compiled with the flags of most tests."""

    @staticmethod
    def from_params(params: dict[str, str], root: Path) -> "Toolchain":
        nvcc = find_tool(params, "nvcc")
        capability = gpu_capability()
        wrapper = shlex.split(params.get("wrapper", ""))
        if wrapper and "/" in wrapper[0]:
            wrapper[0] = str(root / wrapper[0])
        targets = params.get("targets", "native,host,simulator" if "simulator" in params else "native,host").split(",")
        if "simulator" in targets and "simulator" not in params:
            raise ValueError("the target simulator needs -Dsimulator=FLAGS, which the preset `test` passes")
        return Toolchain(
            root=root,
            nvcc=nvcc,
            cxx=find_tool(params, "cxx", "c++"),
            standard=choice(params, "std", "17", "20"),
            checked=choice(params, "mode", "checked", "release") == "checked",
            flags=shlex.split(params.get("flags", "")),
            wrapper=wrapper,
            includes=toolkit_includes(nvcc),
            capability=capability,
            targets=[Target.parse(name, capability) for name in targets],
            simulator_flags=params.get("simulator"),
        )

    @property
    def native(self) -> Target:
        return Target.parse("native", self.capability)

    def common_flags(self) -> list[str]:
        return [f"-std=c++{self.standard}", "-O2", "-I" if self.strict else "-isystem", str(self.root / "include")]

    def nvcc_command(self) -> list[str]:
        """A release build."""
        warnings = ["-Werror=all-warnings", f"-Xcompiler={','.join(HOST_WARNINGS)}"]
        return [self.nvcc, f"-ccbin={self.cxx}", *self.common_flags(), *(warnings if self.strict else [])]

    def host_command(self) -> list[str]:
        """The same for the plain C++ compiler."""
        return [self.cxx, *self.common_flags(), *(HOST_WARNINGS if self.strict else []), *self.includes, "-pthread"]

    def simulator_command(self) -> list[str]:
        """The same for a simulated program. It ends in `-o PROGRAM`."""
        compiler, *flags = self.host_command()
        builder = [sys.executable, str(_HARNESS / "simulator.py"), str(self.simulator_flags), compiler]
        return [*builder, *flags, "-O1"]

    def precompile(self, folder: Path) -> "Toolchain":
        """Parsing the library is about half of the build of most tests that need no nvcc."""
        folder.mkdir(parents=True, exist_ok=True)
        for target in (target for target in self.targets if not target.architectures):
            header = folder / f"{target.name}.h"
            header.write_text(f"#include <cuda/barrier_ext{'_simulator' if target.is_simulated else ''}>\n")
            command = [*self._plain_command(target), *self._test_flags([]), "-c", "-x", "c++-header", str(header)]
            subprocess.run([*command, "-o", f"{header}.gch"], check=True)
        return replace(self, precompiled=folder)

    def _plain_command(self, target: Target) -> list[str]:
        return [*self.simulator_command(), "-DTEST_BRIEF"] if target.is_simulated else self.host_command()

    def _test_flags(self, definitions: list[str]) -> list[str]:
        macros = [*definitions, *(["CCCL_ENABLE_ASSERTIONS"] if self.checked else [])]
        return [*(f"-D{macro}" for macro in macros), *self.flags]

    def header_command(self, target: Target, header: Path) -> list[str]:
        """Compiles one header alone, after the poisoned names. The caller adds the output."""
        if target.architectures:
            compiler = [*self.nvcc_command(), target.gencode()[0], "-ptx", "-x", "cu"]
        else:
            compiler = [*self.host_command(), "-Wconversion", "-Wshadow", "-fsyntax-only", "-x", "c++"]
        checks = ["-DCCCL_ENABLE_ASSERTIONS"] if self.checked else []
        return [*compiler, *checks, "-include", str(_HARNESS / "poison.h"), "-include", str(header), os.devnull]

    def test_command(self, target: Target, source: str, definitions: list[str], cuda_options: list[str]) -> list[str]:
        """Builds one test. The caller adds the output."""
        if target.architectures:
            compiler = [*self.nvcc_command(), *target.gencode(), *cuda_options, "-x", "cu"]
            if self.quick_host:
                # The host compiler's warnings differ from level to level, and only those of -O2 are kept clean.
                compiler[compiler.index("-O2")] = "-O1"
                compiler.append("-Xcompiler=-w")
        else:
            compiler = self._plain_command(target)
            if self.precompiled and self.strict and not definitions:
                compiler += ["-include", str(self.precompiled / f"{target.name}.h")]
        return [*compiler, *HARNESS_FLAGS, *self._test_flags(definitions), source]
