"""Turns a declaration of the manual into C++ that compiles only if the library agrees with it.

Nothing is evaluated, so a check sees names, parameters, results and template defaults, but no default argument's value.
"""

import re
from collections.abc import Iterator

from declarations import Declaration, Kind, outline, split_list

Checks = Iterator[tuple[int, str]]  # A line of the page, and the C++ for it.

_NUMBER = re.compile(r"bool|int|float|size_t|ptrdiff_t|u?int\d+_t")


def _parameter(text: str) -> tuple[str, str, str]:
    """The type, the name and the default. Every parameter has a name."""
    declared, _, default = text.partition(" = ")
    match = re.fullmatch(r"(.*[\s*&])(\w+)", declared)
    if not match:
        raise ValueError(f"the parameter '{text}' needs a name")
    return match[1].strip(), match[2], default


def _type(declaration: Declaration) -> str:
    words = re.sub(r"\b(static|constexpr|explicit|friend)\b", "", declaration.before).strip()
    return "unspecified" if words in ("", "auto") else words


def _same(actual: str, documented: str) -> str:
    return f"static_assert(agree<{actual}, {documented}>);"


def _spellings(declaration: Declaration) -> tuple[str, str, str]:
    """A template's name with its placeholders, with its defaults left out, and with those written out."""
    parameters = [_parameter(each) for each in declaration.template]

    def spell(arguments: list[str]) -> str:
        return f"{declaration.name}<{', '.join(arguments)}>" if parameters else declaration.name

    return (
        spell([name for _, name, _ in parameters]),
        spell([name for _, name, default in parameters if not default]),
        spell([default or name for _, name, default in parameters]),
    )


def _function(function: Declaration, owner: Declaration | None) -> Iterator[str]:
    end = outline(function.after).index(")")
    parameters = [_parameter(each) for each in split_list(function.after[1:end])]
    types = [kind.removesuffix("...") for kind, _, _ in parameters]
    arguments = [f"exactly<{each}>{{}}" if _NUMBER.fullmatch(each) else f"declval<{each}>()" for each in types]

    names = _spellings(function)
    if owner is None:
        scope = "bx::"
    elif function.name == owner.name:
        scope, names = "", ("Self", "Self", "Self")
    elif "friend" in function.before:
        scope = ""
    elif "static" in function.before:
        scope = "Self::"
    else:
        scope = f"declval<Self{function.after[end + 1 :]}&>()."

    def result(name: str, count: int) -> str:
        return f"decltype({scope}{name}({', '.join(arguments[:count])}))"

    required = sum(not default for _, _, default in parameters)
    for count in range(required, len(parameters) + 1):
        yield _same(result(names[0], count), _type(function))
    yield _same(result(names[1], required), result(names[2], required))


def _member(member: Declaration, owner: Declaration) -> Iterator[str]:
    if member.kind == Kind.FUNCTION:
        yield from _function(member, owner)
    elif member.kind == Kind.ALIAS:
        yield _same(f"Self::{member.name}", member.after.removeprefix(" = "))
        yield f"using {member.name} = Self::{member.name};"
    else:
        yield _same(f"cuda::std::remove_const_t<decltype(Self::{member.name})>", _type(member))


def checks(declaration: Declaration) -> Checks:
    if declaration.kind == Kind.FUNCTION:
        yield from ((declaration.line, check) for check in _function(declaration, None))
        return

    name, short, full = _spellings(declaration)
    yield declaration.line, f"namespace about_{declaration.name} {{ using Self = bx::{name};"
    yield declaration.line, _same(f"bx::{short}", f"bx::{full}")
    if declaration.kind == Kind.ALIAS:
        yield declaration.line, _same("Self", declaration.after.removeprefix(" = ").replace("...", ""))
    for base in declaration.bases():
        yield declaration.line, f"static_assert(cuda::std::is_base_of_v<{base}, Self>);"
    for member in declaration.members():
        yield from ((member.line, check) for check in _member(member, declaration))
    yield declaration.line, "}"
