"""Fails, and says why, unless there is a GPU. CMake runs it before it looks for any tool."""

import sys

from target import NO_GPU, gpu_capability

if __name__ == "__main__":
    sys.exit(None if gpu_capability() else NO_GPU)
