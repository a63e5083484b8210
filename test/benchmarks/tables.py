"""How the docs write tables and numbers."""

from collections.abc import Iterable, Sequence


def table(heading: Sequence[str], rows: Iterable[Sequence[str]], first_is_text: bool = False) -> str:
    def line(cells: Sequence[str]) -> str:
        return "|" + "".join(f" {cell} |" if cell else " |" for cell in cells)

    rule = ("|---|" if first_is_text else "|--:|") + "--:|" * (len(heading) - 1)
    return "\n".join([line(heading), rule, *map(line, rows)])


def duration(microseconds: float) -> str:
    return f"{microseconds:.{0 if microseconds >= 100 else 2}f}"


def extent(values: Iterable[float], digits: int = 2) -> str:
    """The least to the greatest, or one number if they round alike."""
    ordered = sorted(values)
    least, greatest = f"{ordered[0]:.{digits}f}", f"{ordered[-1]:.{digits}f}"
    return least if least == greatest else f"{least} to {greatest}"
