"""Substitutions for paths, which stay one word of a RUN line whatever the checkout is called."""

import shlex

# Matches where the rest of the line closes each quote that it opens, and so only outside quotes.
_OUTSIDE_QUOTES = r"""(?=(?:[^'"]|'[^']*'|"[^"]*")*$)"""


def path_substitutions(paths: dict[str, str]) -> list[tuple[str, str]]:
    """Each name gives its path, in quotes unless the RUN line has put it in quotes itself."""
    return [
        substitution
        for name, path in paths.items()
        for substitution in ((name + _OUTSIDE_QUOTES, shlex.quote(path)), (name, path))
    ]
