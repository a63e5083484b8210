"""Every relative link of the manual leads to a file, and to a heading if it names one."""

import sys
from collections.abc import Iterator

from pages import ROOT, all_pages, relative_links, sections


def errors() -> Iterator[str]:
    linked = set()
    for page in all_pages():
        for link in relative_links(page):
            if not link.page.exists():
                yield f"{page}:{link.line}: error: there is no {link.page}"
            elif link.anchor and (link.page.suffix != ".md" or link.anchor not in sections(link.page)):
                yield f"{page}:{link.line}: error: {link.page.name} has no heading #{link.anchor}"
            if page == ROOT / "README.md":
                linked.add(link.page)
    for page in sorted(set((ROOT / "docs").glob("*.md")) - linked):
        yield f"{page}: error: README.md does not link to this page"


if __name__ == "__main__":
    sys.exit("\n".join(errors()) or None)
