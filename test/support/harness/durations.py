"""Guesses how long a test takes, so that lit starts the slowest first also in a build folder that has timed none."""

from fnmatch import fnmatch

# Rough seconds to build and run. Only their order matters, and the first pattern that matches counts.
_SECONDS = {
    "*.fail.cpp": 5,
    "examples/pytorch*": 150,
    "package/two_builds.*": 120,
    "package/device_link.*": 100,
    "property/*": 100,
    "algorithm/large.*": 60,
    "algorithm/reduce_*": 60,
    "docs/*kernels*": 60,
    "group/reduce.*": 60,
    "group/shapes.*": 60,
    "pipeline/stress.*": 60,
    "pipeline/thread_sanitizer.*": 60,
    "tensor/tiles_of_*": 60,
    "algorithm/gather_scatter_rows.*": 40,
    "algorithm/index_policy.*": 40,
    "cluster/peer_reduce.*": 40,
    "codegen/beside_*": 40,
    "examples/*": 40,
    "group/index_policy.*": 40,
    "pipeline/cluster_scope.*": 40,
    "pipeline/tiles.*": 40,
    "tensor/*.pass.cpp": 40,
    "algorithm/*": 25,
    "cluster/*.pass.cpp": 25,
    "barrier/*.pass.cpp": 10,
    "*.runfail.cpp": 7,
}
_OTHERWISE = 20


def expected_seconds(name: str, source: str) -> int:
    """Each case of a .runfail.cpp test adds a process, which makes a CUDA context."""
    cases = source.count("// expected-error") if name.endswith(".runfail.cpp") else 0
    return cases + next((seconds for pattern, seconds in _SECONDS.items() if fnmatch(name, pattern)), _OTHERWISE)
