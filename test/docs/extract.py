"""Prints C++ that holds the manual's blocks. Errors in it point to the lines of the pages.

extract.py             every block of every page, each in its own namespace, and the checks of its signatures
extract.py PAGE...     the blocks of these pages as a reader would paste them, in one namespace for each page
extract.py --simulated PAGE    the page's program for the simulator, which the other forms leave out
"""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from declarations import Declaration, signatures
from pages import Excerpt, all_pages, blank, cpp_blocks
from signature_checks import checks

_INCLUDE = re.compile(r"^[ \t]*#[ \t]*include\b.*", re.MULTILINE)
_PLACEHOLDERS = ("signatures::first_choice", "signatures::second_choice")  # See prelude.cuh.


def _at(page: Path, line: int, code: str) -> str:
    return f'#line {line} "{page.as_posix()}"\n{code}'


def _is_simulated(block: Excerpt) -> bool:
    return "#include <cuda/barrier_ext_simulator>" in block.text


def _identifier(page: Path) -> str:
    return re.sub(r"\W", "_", page.stem.lower())


def _includes(block: Excerpt) -> Iterator[str]:
    """These must stay outside the namespace."""
    for line, text in enumerate(block.text.splitlines(), block.line):
        if _INCLUDE.match(text):
            yield _at(block.page, line, text)


def _code(block: Excerpt) -> str:
    return _at(block.page, block.line, _INCLUDE.sub(blank, block.text))


def _example(block: Excerpt, namespace: str) -> Iterator[str]:
    yield from _includes(block)
    yield f"namespace examples::{namespace} {{\n{_code(block)}}}"


def _signatures(block: Excerpt, namespace: str, declared: list[Declaration]) -> Iterator[str]:
    # Each declaration is apart from the others, so that the types which it names are the library's.
    lines = block.text.splitlines(keepends=True)
    cuts = [0, *sorted({each.line - block.line for each in declared})[1:], len(lines)]
    for start, end in pairwise(cuts):
        yield f"namespace {_PLACEHOLDERS[0]}::{namespace}_{start} {{"
        yield _at(block.page, block.line + start, "".join(lines[start:end]) + "}")
    for placeholders in _PLACEHOLDERS:
        yield f"namespace {placeholders}::{namespace} {{"
        yield from (_at(block.page, line, check) for each in declared for line, check in checks(each))
        yield "}"


def _every_block() -> Iterator[str]:
    yield '#include "prelude.cuh"'
    for block in (block for page in all_pages() for block in cpp_blocks(page) if not _is_simulated(block)):
        try:
            namespace = f"{_identifier(block.page)}_{block.line}"
            declared = signatures(block.text, block.line)
            yield from _signatures(block, namespace, declared) if declared else _example(block, namespace)
        except ValueError as error:
            sys.exit(f"{block.page}:{block.line}: error: {error}")


def _pasted(pages: list[Path]) -> Iterator[str]:
    for page in pages:
        blocks = [each for each in cpp_blocks(page) if not _is_simulated(each) and not signatures(each.text, each.line)]
        yield from (include for block in blocks for include in _includes(block))
        yield f"namespace {_identifier(page)} {{"
        yield from map(_code, blocks)
        yield "}"


def main(arguments: list[str]) -> Iterable[str]:
    if arguments[:1] == ["--simulated"]:
        return (block.text for block in cpp_blocks(Path(arguments[1])) if _is_simulated(block))
    return _pasted([Path(each).resolve() for each in arguments]) if arguments else _every_block()


if __name__ == "__main__":
    print(*main(sys.argv[1:]), sep="\n")
