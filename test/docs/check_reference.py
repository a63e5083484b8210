"""docs/reference.md leads from each public name of the headers to an entry that declares it, with all its members."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator

from declarations import Declaration, library_declarations, library_macros, signatures
from pages import ROOT, Link, cpp_blocks, relative_links, sections

_INDEX = ROOT / "docs" / "reference.md"


def _is_public(name: str) -> bool:
    return not re.search(r"\b_", name)


def _member_names(declarations: Iterable[Declaration]) -> set[str]:
    """Constructors and destructors have no name of their own."""
    names = {member.name for each in declarations for member in each.members() if member.name.lstrip("~") != each.name}
    return set(filter(_is_public, names)) - {"operator="}


def _declared_at(link: Link, name: str) -> list[Declaration]:
    lines = sections(link.page).get(link.anchor, range(0)) if link.page.is_file() else range(0)
    blocks = [block for block in cpp_blocks(link.page) if block.line in lines] if lines else []
    return [each for block in blocks for each in signatures(block.text, block.line) if each.name == name]


def errors() -> Iterator[str]:
    library = defaultdict(list)
    for declaration in library_declarations():
        library[declaration.name].append(declaration)
    public = set(filter(_is_public, library))
    macros = library_macros()

    index = defaultdict(list)
    for link in relative_links(_INDEX):
        if match := re.fullmatch(r"`(\w+)`", link.text):
            index[match[1]].append(link)

    yield from (f"{name} is missing" for name in sorted((public | macros) - set(index)))
    yield from (f"{name} is not in the headers" for name in sorted(set(index) - public - macros))

    for name in sorted(macros & set(index)):
        for link in index[name]:
            if not link.page.is_file() or not re.search(rf"\b{name}\b", link.page.read_text(encoding="utf-8")):
                yield f"{name} leads to {link.page.name}, which does not name it"

    # A class stands for its own members. Those of a hidden base are listed once, with any class that inherits them.
    documented: dict[str, set[str]] = defaultdict(set)
    for name in sorted(public & set(index)):
        for link in index[name]:
            if not (declared := _declared_at(link, name)):
                yield f"{name} leads to {link.page.name}#{link.anchor}, which does not declare it"
            bases = [base.partition("<")[0] for each in library[name] for base in each.bases() if not _is_public(base)]
            for owner in (name, *bases):
                documented[owner] |= _member_names(declared)
    for owner, members in documented.items():
        for member in sorted(_member_names(library[owner]) - members):
            yield f"the entry of {owner} lacks its member {member}"


if __name__ == "__main__":
    sys.exit("\n".join(f"{_INDEX}: error: {error}" for error in errors()) or None)
