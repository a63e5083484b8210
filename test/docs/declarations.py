"""Splits C++ into declarations. It knows as much of the language as the headers and the manual use."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

from pages import ROOT, blank, line_at

_COMMENT_OR_LITERAL = re.compile(r"""//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""")
_DIRECTIVE = re.compile(r"^[ \t]*#(?:.*\\\n)*.*", re.MULTILINE)
_DECORATION = re.compile(r"\[\[.*?\]\]|\b(?:alignas|_BARRIER_EXT_\w+)(?:\((?:[^()]|\([^()]*\))*\))?")
_NAMELESS = re.compile(r"$|static_assert\b|using namespace\b|namespace \w+ =|friend (class|struct)\b")


class Kind(Enum):
    CLASS = auto()
    ENUM = auto()
    ALIAS = auto()
    FUNCTION = auto()
    VARIABLE = auto()


@dataclass(frozen=True)
class Declaration:
    """`template <template> before name after { body }`, with single spaces everywhere but in the body."""

    kind: Kind
    line: int
    template: list[str]
    before: str
    name: str
    after: str
    body: str | None
    body_line: int

    def members(self) -> list["Declaration"]:
        """The public members of a class, or the enumerators of an enum."""
        if self.kind == Kind.ENUM:
            return parse(re.sub(",|$", ";", self.body or ""), self.body_line)
        if self.kind == Kind.CLASS:
            return parse(self.body or "", self.body_line, public=self.before != "class")
        return []

    def bases(self) -> list[str]:
        return re.findall(r"[:,] public ((?:[\w:]|<[^<>]*>)+)", self.after) if self.kind == Kind.CLASS else []


def outline(text: str, angles: bool = True) -> str:
    """The text with spaces in place of all that its outermost brackets hold."""
    closers = {"(": ")", "[": "]", "{": "}"}
    awaited: list[str] = []
    result = []
    for char in text:
        if awaited and char == awaited[-1]:
            awaited.pop()
        result.append(" " if awaited else char)
        if char in closers:
            awaited.append(closers[char])
        elif char == "<" and angles and awaited[-1:] in ([], [">"]):
            awaited.append(">")
    return "".join(result)


def split_list(text: str) -> list[str]:
    cuts = [-1, *(comma.start() for comma in re.finditer(",", outline(text))), len(text)]
    return [item for start, end in pairwise(cuts) if (item := text[start + 1 : end].strip())]


def _declaration(text: str, line: int) -> Declaration | None:
    template = []
    head = text
    if text.startswith("template"):
        end = outline(text).index(">")
        template = split_list(" ".join(text[text.index("<") + 1 : end].split()))
        head = text[end + 1 :]

    body, body_line = None, line
    if braces := re.search(r"(?<![=\s])\s*\{( *)\}$", outline(head, angles=False)):
        body = head[braces.start(1) : braces.end(1)]
        body_line += line_at(text, len(text) - len(head) + braces.start(1)) - 1
        head = head[: braces.start()]

    head = " ".join(head.split())
    if _NAMELESS.match(head):
        return None
    for kind, pattern, searched in [
        (Kind.ENUM, r"^enum (?:class )?(\w+)", head),
        (Kind.CLASS, r"^(?:class|struct|union|(?:inline )?namespace) (\w+)", head),
        (Kind.ALIAS, r"^using (\w+) =", head),
        (Kind.FUNCTION, r"\b(operator\b(?:\(\)|[^(]+))\(", head),
        (Kind.FUNCTION, r"^[^=]*?(~?\b(?!decltype|__\w+__\b)\w+)(?:< *>)?\(", outline(head)),
        (Kind.VARIABLE, r"(\w+)(?:< *>|\[ *\])* ?(?:=|$)", outline(head)),
    ]:
        if match := re.search(pattern, searched):
            before, after = head[: match.start(1)].strip(), head[match.end(1) :]
            return Declaration(kind, line, template, before, match[1], after, body, body_line)
    raise ValueError(f"line {line}: cannot tell what this declares: {head}")


def parse(source: str, first_line: int = 1, public: bool = True) -> list[Declaration]:
    """What a scope declares, leaving out its private and protected parts."""
    for noise in (_COMMENT_OR_LITERAL, _DIRECTIVE, _DECORATION):
        source = noise.sub(blank, source)
    found = []
    # A brace ends a declaration, unless it is that of a class or an initialiser.
    for match in re.finditer(r"(?:(\w+):\s+)?([^\s;][^;]*?)(?:;|(?<=\})(?!\s*[;,{]))", outline(source, angles=False)):
        public = match[1] == "public" if match[1] else public
        line = first_line + line_at(source, match.start(2)) - 1
        if public and (declaration := _declaration(source[match.start(2) : match.end(2)].strip(), line)):
            found.append(declaration)
    return found


def _headers() -> Iterator[str]:
    return (path.read_text(encoding="utf-8") for path in sorted((ROOT / "include").rglob("*")) if path.is_file())


def library_declarations() -> Iterator[Declaration]:
    """All that the headers declare in the library's namespace, with reserved names too."""
    scope = re.compile(r"^_BARRIER_EXT_BEGIN_\w*NAMESPACE$(.*?)^_BARRIER_EXT_END_\w*NAMESPACE$", re.M | re.DOTALL)
    for header in _headers():
        for match in scope.finditer(header):
            yield from parse(match[1], line_at(header, match.start(1)))


def library_macros() -> set[str]:
    code = (_COMMENT_OR_LITERAL.sub(blank, header) for header in _headers())
    return {name for header in code for name in re.findall(r"\bCUDA_BARRIER_EXT_\w+", header)}


def signatures(block: str, first_line: int) -> list[Declaration]:
    """The library's declarations in a block. An example, which has an #include or a function body, has none."""
    is_example = re.search(r"#\s*include|\)[\w\s]*\{", _COMMENT_OR_LITERAL.sub(blank, block))
    return [] if is_example else parse(block, first_line)
