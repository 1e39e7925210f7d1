"""A Context as JSON, in both directions."""

import re
from collections.abc import Iterable
from typing import Any

from scopegate import limits
from scopegate.errors import GateError
from scopegate.model.context import Context
from scopegate.model.policy import PolicySource


def plain(value: Any) -> Any:
    """Nested NamedTuples as JSON values."""
    if hasattr(value, "_fields"):
        return {name: plain(item) for name, item in value._asdict().items()}
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def read_context(text: str) -> Context:
    """Read the JSON that `--context` names."""
    from pydantic import TypeAdapter, ValidationError  # slow to import, and few checks have a context file

    try:
        context = TypeAdapter(Context).validate_json(text)
    except ValidationError as invalid:
        problems = [f"{'.'.join(map(str, error['loc'])) or 'the file'}: {error['msg']}" for error in invalid.errors()]
        raise _invalid(problems) from None
    if context.reviewed and not re.fullmatch("[0-9a-fA-F]{7,64}", context.reviewed.head):
        raise _invalid(["reviewed.head: Input should be a commit id"])
    return context


def _invalid(problems: list[str]) -> GateError:
    return GateError(f"The context is not valid (docs/cli.md gives its format):\n{listing(problems)}")


def invalid_policy(source: PolicySource, problems: Iterable[tuple[int | None, str]]) -> str:
    """Say what is wrong with one file of a policy, line by line."""
    name = (
        f"The owner's policy, {source.path} in {source.repository_url},"
        if source.repository_url
        else f"The policy {source.path}"
    )
    return f"{name} is not valid:\n{listing([f'line {line}: {message}' for line, message in problems])}"


def listing(problems: list[str]) -> str:
    """Indent the problems of a file, one a line, and count those that are too many to show."""
    lines = problems[: limits.PROBLEMS_LISTED]
    if more := len(problems) - len(lines):
        lines.append(f"and {more:,} more.")
    return "\n".join(f"  {line}" for line in lines)
