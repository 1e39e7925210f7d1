"""Whether a definition takes the arguments of a call. Their number and names count, and their types do not."""

from collections.abc import Sequence

from scopegate.code.definition import Definition, Parameter
from scopegate.code.references import Reference, declares_receiver
from scopegate.languages.calls import Calls
from scopegate.model.wording import counted


def misfit(definition: Definition, use: Reference, calls: Calls, is_through_type: bool = False) -> str | None:
    """Say what is wrong with a use, or None if it may fit. A method called through its type is passed its receiver."""
    if use.positional is None or "parameters" not in definition.captures:
        return None
    parameters = _parameters(definition, calls, is_through_type)
    if calls.keywords == "labels":
        return _mislabelled(parameters, use)
    positional, named = _divided(parameters, calls)
    kinds, count, keywords = {each.kind for each in parameters}, len(use.positional), list(use.keywords)
    if calls.keywords == "declared" and keywords and not named and "keywords" not in kinds:
        count, keywords = count + 1, []  # they arrive as one hash
    names = {each.name for each in (parameters if calls.has_overloads else named)}  # there, a variadic one too
    unknown = [name for name in keywords if name not in names]
    if unknown and "keywords" not in kinds and not (calls.takes_extra_arguments and "variadic" in kinds):
        return f"passes `{unknown[0]}`, which it does not take"
    if use.has_spread or (calls.spreads_results and count == 1 and use.positional[0].endswith(")") and positional):
        return None
    if count > len(positional) and "variadic" not in kinds and not calls.takes_extra_arguments:
        return f"passes {counted(count, 'argument')}, and it takes {len(positional)}"
    unfilled = [*positional[count:], *(each for each in named if each not in positional)]
    missing = [each for each in unfilled if each.kind == "required" and not (each in named and each.name in keywords)]
    is_filled_by_count = count >= sum(each.kind == "required" for each in positional) and calls.keywords == "declared"
    if is_filled_by_count or calls.has_trailing_closures:  # optional ones may come before the last
        unnamed = positional if calls.keywords == "declared" else parameters
        missing = [each for each in missing if each in named and not _may_trail(each, unnamed, use)]
    if missing:
        return (
            f"passes nothing for `{missing[0].name}`" if missing[0].name.isidentifier() else "passes too few arguments"
        )
    return None


def _may_trail(parameter: Parameter, parameters: Sequence[Parameter], use: Reference) -> bool:
    """Whether a closure after the parentheses fills it."""
    return parameter in parameters[-1:] and bool(use.positional and use.positional[-1].endswith("}"))


def _parameters(definition: Definition, calls: Calls, is_through_type: bool) -> list[Parameter]:
    parameters = list(definition.parameters)
    if not definition.is_member:
        return parameters
    has_receiver = declares_receiver(definition) or bool(definition.owner and not calls.selves)  # Go writes it apart
    if calls.has_explicit_self and definition.kind != "class":
        if "staticmethod" in definition.modifiers:
            return parameters
        if not has_receiver and parameters and parameters[0].kind == "required":
            del parameters[0]
        has_receiver = "classmethod" not in definition.modifiers
    return [Parameter("self", "required", ()), *parameters] if has_receiver and is_through_type else parameters


def _divided(parameters: Sequence[Parameter], calls: Calls) -> tuple[list[Parameter], list[Parameter]]:
    """The parameters that take an argument by its place, and those that take one by name."""
    plain = [each for each in parameters if each.kind in ("required", "optional")]
    if calls.keywords == "declared":
        named = [each for each in plain if each.code[1:2] == (b":",)]
        return [each for each in plain if each not in named], named
    ends = (at for at, each in enumerate(parameters) if each.kind == "variadic" or each.code == (b"*",))
    return [each for each in parameters[: next(ends, None)] if each in plain], plain


def _mislabelled(parameters: Sequence[Parameter], use: Reference) -> str | None:
    """In Swift, a label is part of a function's name, and a closure after the parentheses needs none."""
    labels = {each.name for each in parameters}
    if unknown := [name for name in use.keywords if name not in labels]:
        return f"passes `{unknown[0]}`, which it does not take"
    arguments = use.positional or ()
    closures = sum(each.startswith("{") for each in arguments)
    unlabelled = [each for each in parameters if each.name == "_"]
    if len(arguments) - closures > len(unlabelled) and all(each.kind != "variadic" for each in parameters):
        return "passes an argument with no label"
    missing = [each for each in parameters if each.kind == "required" and each.name not in use.keywords]
    return "passes too few arguments" if len(missing) > len(arguments) else None
