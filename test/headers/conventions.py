"""Usage: conventions.py INCLUDE. Names each header that breaks a convention of libcu++ or of the layout."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

LAYERS = [
    "config",
    "diagnostics",
    "types",
    "ptx",
    "barrier",
    "bulk",
    "group",
    "cluster",
    "tensor",
    "pipeline",
    "algorithm",
]

# A pattern in the code, what is wrong with it, and a pattern for the places that may have it.
FORBIDDEN = [
    (r'#\s*include\s*"', "includes with quotes", None),
    (r"#\s*include\s*<(algorithm|memory|numeric)>", "includes a heavy standard header", "/simulator/"),
    (r"\b__(in|out)\b", "uses a name that some platforms define", None),
    (r"(?<![:\w])(?<!namespace )(cuda|std)::", "names a namespace without the leading ::", None),
    (r"\basm\b", "has inline asm", "/ptx/|/simulator/language.h|/diagnostics/(execution_space|report).h"),
    (r"\b(_CCCL_|_LIBCUDACXX_|__cccl_)", "uses a private macro of CCCL", "/config/cccl.h|/simulator/"),
]


def undocumented_parameters(text: str) -> Iterator[str]:
    """A public function has a `@brief`, and then a `@param` for each name among its parameters."""
    for comment, declaration in re.findall(r"(//! @brief.*\n(?: *//.*\n)*)((?:[^{;#]|\{\})*)", text):
        if parameters := re.search(r"_API\b.*?\((.*?)\)(?:\s+(?:const|noexcept)|\s*$)", declaration, re.DOTALL):
            documented = " ".join(re.findall(r"@param ((?:__\w+,? )+)", comment))
            names = set(re.findall(r"\s(__\w+)\s*(?:[,=]|$)", parameters[1]))
            yield from sorted(names - set(re.findall(r"\w+", documented)))


def faults(name: str, text: str) -> Iterator[str]:
    guard = "_" + re.sub(r"\W", "_", name).upper()
    if "SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception" not in text:
        yield "has no licence banner"
    if f"#ifndef {guard}\n#define {guard}\n" not in text or not text.endswith(f"#endif // {guard}\n"):
        yield f"is not guarded by {guard}"

    yield from (f"has no @param for {parameter}" for parameter in undocumented_parameters(text))

    code = re.sub(r'//.*|(?<!include )"(?:\\.|[^"\\\n])*"', "", text)
    for pattern, fault, exception in FORBIDDEN:
        if (found := re.search(pattern, code)) and not (exception and re.search(exception, name)):
            yield f"{fault}: {found[0]}"

    if (layer := name.partition("__barrier_ext/")[2].partition("/")[0]) in LAYERS:
        for other in re.findall(r"<cuda/__barrier_ext/(\w+)/", code):
            if LAYERS.index(other) > LAYERS.index(layer):
                yield f"includes from {other}/, which is below it"


def main(include: Path) -> int:
    headers = {path.relative_to(include).as_posix(): path.read_text() for path in include.rglob("*") if path.is_file()}
    found = [f"{name} {fault}" for name, text in sorted(headers.items()) for fault in faults(name, text)]
    included = set(re.findall(r"#\s*include <(.*)>", "".join(headers.values())))
    found += [f"{name} is included by no header" for name in sorted(headers.keys() - included) if name.endswith(".h")]
    print(*found, f"{len(headers)} headers, {len(found)} faults", sep="\n")
    return int(bool(found) or not headers)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
