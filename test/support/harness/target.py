"""What a test is built for, and whether this machine's GPU can run it."""

import ctypes
import re
from dataclasses import dataclass

_CAPABILITY_MAJOR, _CAPABILITY_MINOR = 75, 76  # CUdevice_attribute

NO_GPU = "There is no GPU, and these tests need one. Without it, run: cmake --workflow --preset test"


def gpu_capability() -> int | None:
    """The compute capability of the first GPU, such as 90, or None if there is no GPU."""
    try:
        driver = ctypes.CDLL("libcuda.so.1")
    except OSError:
        return None
    major, minor = ctypes.c_int(), ctypes.c_int()
    failed = (
        driver.cuInit(0)
        or driver.cuDeviceGetAttribute(ctypes.byref(major), _CAPABILITY_MAJOR, 0)
        or driver.cuDeviceGetAttribute(ctypes.byref(minor), _CAPABILITY_MINOR, 0)
    )
    return None if failed else major.value * 10 + minor.value


@dataclass(frozen=True)
class Architecture:
    """sm_90 is machine code, and compute_90 is PTX alone. The suffix is empty, "a" or "f"."""

    kind: str
    number: int
    suffix: str

    def gencode(self) -> str:
        return f"-gencode=arch=compute_{self.number}{self.suffix},code={self.kind}_{self.number}{self.suffix}"

    def runs_on(self, capability: int) -> bool:
        if self.suffix == "a":
            return capability == self.number
        portable = self.kind == "compute" and not self.suffix
        return capability >= self.number and (portable or capability // 10 == self.number // 10)


@dataclass(frozen=True)
class Target:
    """One build of a test. With no architectures, it is built by the plain C++ compiler."""

    name: str
    architectures: tuple[Architecture, ...]

    @staticmethod
    def parse(name: str, capability: int | None) -> "Target":
        if name in ("host", "simulator"):
            return Target(name, ())
        if name == "native":
            # Only the architecture's own target has the multicast instruction.
            name = "sm_90a" if capability == 90 else f"sm_{capability or 90}"
        architectures = []
        for part in name.split("+"):
            match = re.fullmatch(r"(sm|compute)_(\d+)([af]?)", part)
            if not match:
                raise ValueError(f"unknown target {part!r}: expected host, simulator, native, sm_NN or compute_NN")
            architectures.append(Architecture(match[1], int(match[2]), match[3]))
        return Target(name, tuple(architectures))

    @property
    def is_simulated(self) -> bool:
        return self.name == "simulator"

    def gencode(self) -> list[str]:
        return [architecture.gencode() for architecture in self.architectures]

    def runs_on(self, capability: int | None) -> bool:
        return capability is not None and any(each.runs_on(capability) for each in self.architectures)

    def features(self) -> set[str]:
        """As in CCCL, pre-sm-NN is set if any of the architectures is below NN."""
        if self.is_simulated:
            return {"simulator", "pre-sm-100"}
        lowest = min(((each.number, each.suffix) for each in self.architectures), default=(0, ""))
        levels = [(80, ""), (90, ""), (90, "a"), (100, "")]
        below = {f"pre-sm-{number}{suffix}" for number, suffix in levels if lowest < (number, suffix)}
        if not self.architectures:
            return below | {"host-only"}
        has_machine_code = any(each.kind == "sm" for each in self.architectures)
        return below | {"nvcc"} | (set() if has_machine_code else {"ptx-only"})
