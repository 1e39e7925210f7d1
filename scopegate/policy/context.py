"""A Context as JSON, in both directions."""

from typing import Any

from scopegate.errors import GateError
from scopegate.model.context import Context


def plain(value: Any) -> Any:
    """Nested NamedTuples as JSON values."""
    if hasattr(value, "_fields"):
        return {name: plain(item) for name, item in value._asdict().items()}
    return [plain(item) for item in value] if isinstance(value, tuple) else value


def read_context(text: str) -> Context:
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(Context).validate_json(text)
    except ValidationError as invalid:
        lines = [
            f"  {'.'.join(map(str, error['loc'])) or 'the file'}: {error['msg']}" for error in invalid.errors()[:20]
        ]
        raise GateError("\n".join(["The context is not valid (docs/cli.md gives its format):", *lines])) from None
