"""Fills the markers of a page: <!--measured NAME-->figure<!--end-->.

Markers that have lines of their own hold a table. Others hold a few words, and must not start a line: Markdown would
take all of that line for HTML.
"""

import re
from collections.abc import Mapping

from results import UnusableError

_PAIR = re.compile(r"<!--measured (?P<name>[\w-]+)-->(?P<old>(?:(?!<!--).)*)<!--end-->", re.DOTALL)
_ANY = re.compile(r"<!--\s*(?:measured|end)\b")


def names(text: str) -> set[str]:
    return {pair["name"] for pair in _PAIR.finditer(text)}


def fill(page: str, text: str, figures: Mapping[str, str]) -> str:
    if len(_ANY.findall(text)) != 2 * len(_PAIR.findall(text)):
        raise UnusableError(f"{page} has a marker without its partner")
    if unknown := names(text) - figures.keys():
        raise UnusableError(f"{page} has a marker for '{min(unknown)}', which is not measured")

    def filled(pair: re.Match[str]) -> str:
        edge = "\n" if pair["old"].startswith("\n") else ""
        return f"<!--measured {pair['name']}-->{edge}{figures[pair['name']]}{edge}<!--end-->"

    return _PAIR.sub(filled, text)
