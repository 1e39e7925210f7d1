"""What a description, in English, says was done to a file or to the tests. Only the plainest sentences count."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scopegate.policy.markdown import prose_of

_LONGEST_SENTENCE = 60  # words. What was done comes early
_OPENING = 200  # characters, which are enough to know a heading or a template's line by


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _forms(verbs: str) -> frozenset[str]:
    return frozenset(form for verb in verbs.split() for form in (verb, f"{verb}s", f"{verb.removesuffix('e')}ed"))


_ADDS = _forms("add create introduce write") | _words("wrote written")
_REMOVES = _forms("remove delete") | _words("drop drops dropped")
_TAKES_AWAY = _REMOVES | _forms("rename replace")
_TO_TESTS = _ADDS | _forms("update extend expand implement") | _words("includes")
_EDITS = (
    _TO_TESTS - {"includes"}
    | _REMOVES
    | _forms("adjust bump change correct document edit enhance fix improve increase lower raise reduce refactor rename")
    | _forms("replace revise rework rewrite")
    | _words("fixes modify modifies modified rewrote rewritten simplify simplifies simplified")
)
_OPENERS = _words("i i've we we've have has this pr pull request commit patch it also and then finally additionally")
_ARTICLES = _words("the a an new file files")
_TESTS = _words("test tests specs")
_AFTER_TESTS = _words("for to in that which covering verifying ensuring and with of around case cases coverage suite")
_AFTER_A_FILE = _words("file files and with so for which that to by")
# After one of these, a file is no longer where the work was done: it is a model, a reason or a destination.
_LINKS = _words(
    "that which who when where while so because since as like from by with than per see via to is are was were same "
    "example examples reference references link links mention path paths about after before instead"
)
_DOUBTS = _words(
    "no not never without unchanged untouched will would should could might must todo later if unless or n/a "
    "applicable appropriate necessary needed previously already earlier separately locally temporarily temporary "
    "reverted follow-up followup upstream manual manually you your"
)
_NO_REPORT = re.compile(
    r"(?i)\b(?:plan(?:s|ned)?|to-?do|to do|follow[- ]?ups?|next|future|later|remaining|scope|not|no|unchanged"
    r"|context|problem|motivation|before|how to|steps?|reproduc\w*|alternatives?|prompt|usage|suggest\w*"
    r"|propos\w*|background"
    r"|recommend\w*|instructions?|migrat\w*|upstream|release notes|will|should|would|can|please|needs?)\b"
)
_FILE_LIST = re.compile(
    r"(?i)\W*(?:(?:changed|modified|added|new|updated) files|files? (?:changed|modified|added|created|updated)"
    r"|(?:key |code )?changes(?: made)?)\W*"
)
_QUOTED = r"""`[^`\n]*`|"[^"\n]*"|\u201c[^\u201c\u201d\n]*\u201d|~~[^~\n]*~~"""
_TOKEN = re.compile(rf"{_QUOTED}|[\w./@][\w./@'-]*|[:,;()?\u2013\u2014-]")
_BREAKS = (":", "(", "-", "\u2013", "\u2014")


class ReportedWork(NamedTuple):
    """`path` is the word that may name a file, or None for tests. `text` opens the paragraph that tells of it."""

    line: int
    path: str | None
    text: str
    is_ticked: bool
    tells_of_removal: bool


def reported_work_in(markdown: str) -> Iterator[ReportedWork]:
    for line, text, above in prose_of(markdown):
        is_ticked = text.startswith(("[x]", "[X]"))
        if not is_ticked and any(_NO_REPORT.search(each[:_OPENING]) for each in above):
            continue
        plain = re.sub(r"\]\([^()\s]*\)", "", text[3:] if is_ticked else text).replace("\u2019", "'")
        sentences = re.split(r"(?<=[.!?;])\s+|\n(?=[A-Z|])", plain)
        for number, sentence in enumerate(sentences):
            tokens = _TOKEN.findall(sentence.lstrip("| ").replace("|", ":"))  # a table's first cell is a label
            words = [word for token in tokens[:_LONGEST_SENTENCE] if (word := token.rstrip("."))]
            if any(map(_casts_doubt, words)):
                continue
            is_listed = not number and bool(above) and bool(_FILE_LIST.fullmatch(above[-1][:_OPENING]))
            removes = any(word.lower() in _TAKES_AWAY for word in words)
            for path in dict.fromkeys(_work_in_sentence(words, is_listed)):
                yield ReportedWork(line, path, text[:_OPENING], is_ticked, removes)


def _casts_doubt(word: str) -> bool:
    """Whether a word makes its sentence a denial, a plan, a question or a credit for other people's work."""
    return word.lower() in _DOUBTS or word.endswith(("n't", "'ll", "?")) or (word.startswith("@") and "/" not in word)


def _work_in_sentence(written: Sequence[str], is_listed: bool) -> Iterator[str | None]:
    """Read one sentence. It `is_listed` if it opens an item of a list of changes."""
    words = [word.lower() for word in written]
    is_label = len(words) == 1 or "".join(words[1:2]) in _BREAKS
    is_told = _is_passive(words) or (is_label and (is_listed or not _EDITS.isdisjoint(words[2:3])))
    if is_told and (path := _path(written[0])):
        yield path
    start = _start_of_verb(words)
    if start < len(words) and words[start] in _EDITS:
        yield from _files(words[start], written[start + 1 :])
    if _tells_of_tests(words[start:]):
        yield None


def _is_passive(words: Sequence[str]) -> bool:
    rest = [word for word in words[1:6] if word not in ("also", "been")]
    is_past = len(rest) > 1 and rest[1] in _EDITS and rest[1].endswith(("ed", "ten"))
    return is_past and rest[0] in ("was", "has")


def _start_of_verb(words: Sequence[str]) -> int:
    """Pass over a label such as `Tests:`, and a subject such as `This PR also`."""
    start = 0
    if ":" in words[1:4] and not _NO_REPORT.search(" ".join(words[: words.index(":")])):
        is_label = words[0] not in _EDITS or words[1] == ":"
        start = words.index(":") + 1 if is_label and not _EDITS.isdisjoint(words[words.index(":") + 1 :][:1]) else 0
    while start < len(words) and words[start] in _OPENERS:
        start += 1
    return start


def _files(verb: str, written: Sequence[str]) -> Iterator[str]:
    """The files that a verb acts on, as in `Updated a.py and b.py`, or in, as in `Raised the limit in a.py`."""
    words = [word.lower() for word in written]
    is_object, has_named = True, False
    for index, word in enumerate(words):
        following = "".join(words[index + 1 : index + 2])
        if is_object and (path := _path(written[index])):
            is_moved = following == "to" and verb in _ADDS and not _is_infinitive(words[index + 2 :])
            if (following.isalpha() and following not in _AFTER_A_FILE) or is_moved:
                return
            has_named = True
            yield path
        elif word == "in" or (word == "to" and verb in _ADDS) or (word == "from" and verb in _REMOVES):
            if word != "in" and not any(map(_path, written[index + 1 : index + 3])):
                return
            is_object = True
        elif word in _LINKS or word in _BREAKS or _is_participle(words, index):
            return
        elif word not in _ARTICLES and word not in (",", "and"):
            if has_named:  # another clause starts
                return
            is_object = False


def _is_infinitive(words: Sequence[str]) -> bool:
    return bool(words) and words[0] in ("cover", "test", "verify", "document", "hold", "check", "handle", "provide")


def _is_participle(words: Sequence[str], index: int) -> bool:
    """Whether a word starts a description of what went before, as in `the helper defined in`."""
    return index > 0 and words[index].endswith(("ed", "ing", "own", "ound")) and words[index + 1 : index + 2] == ["in"]


def _tells_of_tests(words: Sequence[str]) -> bool:
    """Whether a sentence is like `Added two regression tests for it` or `Unit tests were added`."""
    index = next((index for index, word in enumerate(words[:7]) if word in _TESTS), None)
    if index is None:
        return False
    before, after = words[:index], [word for word in words[index + 1 :] if word not in ("were", "have", "been", "also")]
    if not all(word.replace("-", "").isalnum() and word not in (*_LINKS, "for", "of", "in", "on") for word in before):
        return False
    if before and before[0] in _TO_TESTS:
        is_noun = not after or after[0] in _AFTER_TESTS or not after[0].replace("`", "").isalnum()
        return is_noun and not any(word.endswith("ing") for word in before[-1:] if word not in ("missing", "existing"))
    return len(before) < 3 and after[:1] in (["added"], ["updated"], ["written"])


def _path(word: str) -> str:
    """The path that a word may be, without its backticks, a line or the name of a test. Else it is empty."""
    path = word.strip("`").partition(":")[0]
    is_a_name = re.fullmatch(r"[\w.@/-]+", path) and ".." not in path
    return path if is_a_name and re.search(r"\.[A-Za-z]\w*$|^[A-Z][a-z]+file$", path) else ""
