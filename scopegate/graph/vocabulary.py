"""How common each name is in a repository, counted over a fixed sample of its code."""

import zlib
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from scopegate.model.kinds import Kind, kind_of

SAMPLED_FILES = 100
SAMPLED_BYTES = 16_000

# Lower case, with a space for whatever cannot be part of a name.
_PLAIN = bytes(ord(c.lower()) if c.isascii() and c.isalnum() else ord(" ") for c in map(chr, range(256)))


def sample(paths: Iterable[str]) -> list[str]:
    """The files to count. The choice rests on their paths alone, so it barely moves from one commit to the next."""
    shuffled = sorted(paths, key=lambda path: zlib.crc32(path.encode(errors="replace")))
    return list(islice((path for path in shuffled if kind_of(path) in (Kind.SOURCE, Kind.TEST)), SAMPLED_FILES))


def count(contents: Iterable[bytes]) -> str:
    """The text that model.vocabulary.Vocabulary reads: the sample's size, then "name count" for each repeated name."""
    files_with: Counter[bytes] = Counter()
    files = 0
    for content in contents:
        files_with.update(set(content[:SAMPLED_BYTES].translate(_PLAIN, b"_-").split()))
        files += 1
    lines = sorted(b"%s %d\n" % entry for entry in files_with.items() if entry[1] > 1 and 2 < len(entry[0]) < 60)
    return f"{files}\n{b''.join(lines).decode()}"
