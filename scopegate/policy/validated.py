"""Validation, cached by content, because importing pydantic outlasts a check."""

import os
from collections.abc import Sequence
from typing import Any

from scopegate import cache
from scopegate.model import policy as model


def validated(contents: Sequence[bytes]) -> list[dict[str, Any]]:
    """Give for each text its `problems`, or its `data` and `lines`. They share one entry, so hundreds cost one read."""
    results: list[dict[str, Any]] = cache.remember(_entry(contents), lambda: _validate(contents))
    return results


def is_cached(contents: Sequence[bytes]) -> bool:
    return cache.load(_entry(contents)) is not None


def code_stamp() -> str:
    return cache.key(*(cache.stamp(os.path.dirname(file)) for file in (__file__, model.__file__)))


def _entry(contents: Sequence[bytes]) -> str:
    return f"policy-{cache.key(*contents, code_stamp())}"


def _validate(contents: Sequence[bytes]) -> list[dict[str, Any]]:
    from scopegate.policy.validation import validate  # it loads pydantic and YAML, which a warm check avoids

    return [validate(content) for content in contents]
