"""A warm check of a change to the parameters of a function that has over 1,000 callers, against ruff's graph."""

import json
import re
import uuid
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.check import VERDICTS, ruff_graph, with_policy
from benchmarks.harness import BIN, Command, Row, output_of, race, ratio
from benchmarks.inputs import git

PATH, NAME = "homeassistant/helpers/aiohttp_client.py", "async_get_clientsession"
# A check stops reading once it has shown that callers break. If few do, it reads on to its limit.
EDITS = {
    "a new parameter breaks all": (r"(hass: HomeAssistant,)", r"\1 {word}: int,"),
    "a renamed parameter breaks few": (r"ssl_cipher(:)", r"{word}\1"),
}


def rows() -> Iterator[Row]:
    root = with_policy("homeassistant")
    calls = git(root, "grep", "--only-matching", f"{NAME}(", "main").count("\n")
    assert calls >= 1000, calls
    words = [BIN / "scopegate", "check", "--base", "main", "--head", "pr", "--title", "Tune shared sessions"]
    checks = [Command(words, root, partial(_change, root, *edit), statuses=VERDICTS) for edit in EDITS.values()]
    for check in checks:
        findings = json.loads(output_of(check._replace(words=[*words, "--format", "json"])))["findings"]
        assert NAME in {finding["symbol"] for finding in findings}, findings
    *timings, theirs = race(*checks, ruff_graph(), rounds=3)
    for edit, ours in zip(EDITS, timings, strict=True):
        yield ratio(f"{calls:,} callers, {edit}, against ruff", ours, theirs, 1)


def _change(root: Path, old: str, new: str) -> None:
    git(root, "switch", "--quiet", "--force", "--force-create", "pr", "main")
    before, heading, after = (root / PATH).read_text().partition(f"def {NAME}(")
    after = re.sub(old, new.format(word=f"option_{uuid.uuid4().hex}"), after, count=1)
    (root / PATH).write_text(before + heading + after)
    git(root, "commit", "--quiet", "--all", "--message", "Tune shared sessions")
