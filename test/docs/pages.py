"""Reads the manual: its pages, their C++ blocks, their sections and their links."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

_FENCED = re.compile(r"^ *```[ \t]*(?P<language>\S*).*\n(?P<text>(?:.*\n)*?) *```[ \t]*$", re.MULTILINE)
_CPP = {"cpp", "c++", "cxx", "cuda", "cu"}


@dataclass(frozen=True)
class Excerpt:
    page: Path
    line: int
    text: str


@dataclass(frozen=True)
class Link:
    line: int
    text: str
    page: Path
    anchor: str


def all_pages() -> list[Path]:
    return sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blank(match: re.Match[str]) -> str:
    """Spaces in place of the match, so that offsets and line numbers stay."""
    return re.sub(r"[^\n]", " ", match[0])


def cpp_blocks(page: Path) -> Iterator[Excerpt]:
    text = page.read_text(encoding="utf-8")
    for match in _FENCED.finditer(text):
        if match["language"].lower() in _CPP:
            yield Excerpt(page, line_at(text, match.start("text")), match["text"])


def sections(page: Path) -> dict[str, range]:
    """The lines from each heading to the next, under the anchor that GitHub gives it."""
    prose = _FENCED.sub(blank, page.read_text(encoding="utf-8"))
    headings = list(re.finditer(r"^#+ +(.*)", prose, re.MULTILINE))
    starts = [*(line_at(prose, heading.start()) for heading in headings), line_at(prose, len(prose)) + 1]
    seen: Counter[str] = Counter()
    found = {}
    for heading, start, end in zip(headings, starts, starts[1:], strict=False):
        anchor = re.sub(r"[^\w\- ]", "", heading[1].strip().lower()).replace(" ", "-")
        found[f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor] = range(start, end)
        seen[anchor] += 1
    return found


def relative_links(page: Path) -> Iterator[Link]:
    text = page.read_text(encoding="utf-8")
    prose = re.sub(r"`[^`]*`", blank, _FENCED.sub(blank, text))
    for match in re.finditer(r"\[([^][]*)\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = (page.parent / match[2]).resolve() if match[2] else page
        yield Link(line_at(text, match.start()), text[match.start(1) : match.end(1)], target, match[3])
