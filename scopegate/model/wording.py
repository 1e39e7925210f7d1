"""Small phrases that messages share."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def named(names: Sequence[str], most: int = 3) -> str:
    """As in "`a`, `b` and 2 more"."""
    return listed([f"`{name.replace('`', chr(39))}`" for name in names[: most + 1]], most, len(names))


def listed(items: Sequence[str], most: int = 3, total: int = 0) -> str:
    total = total or len(items)
    shown = [*items[:most], f"{total - most:,} more"] if total > most + 1 else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
