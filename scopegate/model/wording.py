"""Small phrases that messages share."""

from collections.abc import Sequence


def counted(number: int, noun: str, plural: str = "") -> str:
    """Put a number before its noun: "1 file", "1,200 files"."""
    if number != 1:
        noun = plural or f"{noun}s"
    return f"{number:,} {noun}"


def named(names: Sequence[str], most: int = 3) -> str:
    """List names in backticks: "`a`, `b` and 2 more"."""
    shown = [name.replace("`", "'") for name in names[: most + 1]]
    return listed([f"`{name}`" for name in shown], most, len(names))


def listed(items: Sequence[str], most: int = 3, total: int = 0) -> str:
    """List items in prose: "a, b and 2 more". `total` is their number, if `items` holds only the first ones."""
    total = total or len(items)
    shown = [*items[:most], f"{total - most:,} more"] if total > most + 1 else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))
