"""Usage: nvrtc.py LIBRARY SOURCE [NVRTC's options] -o CUBIN. Compiles a file, and fails on a warning too."""

import ctypes
import sys
from pathlib import Path


def fetch(nvrtc: ctypes.CDLL, program: ctypes.c_void_p, what: str) -> bytes:
    size = ctypes.c_size_t()
    nvrtc[f"nvrtcGet{what}Size"](program, ctypes.byref(size))
    buffer = ctypes.create_string_buffer(size.value)
    nvrtc[f"nvrtcGet{what}"](program, buffer)
    return buffer.raw


def main() -> int:
    library, source, *options, _, cubin = sys.argv[1:]
    nvrtc = ctypes.CDLL(library)
    program = ctypes.c_void_p()
    status = nvrtc.nvrtcCreateProgram(ctypes.byref(program), Path(source).read_bytes(), source.encode(), 0, None, None)
    arguments = (ctypes.c_char_p * len(options))(*(option.encode() for option in options))
    status = status or nvrtc.nvrtcCompileProgram(program, len(options), arguments)
    log = fetch(nvrtc, program, "ProgramLog").decode().rstrip("\0")
    print(log, end="")
    if status != 0 or "warning" in log:
        return 1
    Path(cubin).write_bytes(fetch(nvrtc, program, "CUBIN"))
    return 0


if __name__ == "__main__":
    sys.exit(main())
