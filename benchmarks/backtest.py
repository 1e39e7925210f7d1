"""A backtest of 500 pull requests on a repository of 1,000 source files. It starts with an empty cache."""

import random
import shutil
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import BIN, Command, Row, run

FILES, PULLS, SECONDS = 1000, 500, 30


def rows() -> list[Row]:
    repository = inputs.built("inputs/backtest", _build)
    timing = run(Command([BIN / "scopegate", "backtest", "--last", str(PULLS)], repository))
    name = f"{PULLS} pull requests, {FILES:,} files"
    return [Row(name, f"{timing.seconds:.1f} s", f"{SECONDS} s", timing.seconds < SECONDS)]


def _build(folder: Path) -> None:
    """Real code from Home Assistant's core and components, and squashed pull requests of one to eight files."""
    source, chance = inputs.repository("homeassistant"), random.Random(0)
    listing = inputs.git(source, "ls-files", "*.py").splitlines()
    paths = sorted(listing, key=lambda path: "/components/" in path)[:FILES]
    for path in paths:
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source / path, folder / path)
    inputs.git(folder, "init", "--quiet", "--initial-branch=main")
    inputs.git(folder, "add", "--all")
    inputs.git(folder, "commit", "--quiet", "--message", "Import")
    for number in range(1, PULLS + 1):
        edited = chance.sample(paths, chance.randint(1, 8))
        for path in edited:
            _edit(folder / path, number)
        subject = f"Add a retry limit to {Path(edited[0]).parent.name} (#{number})"
        inputs.git(folder, "commit", "--quiet", "--all", "--message", subject)
    inputs.git(folder, "gc", "--quiet")


def _edit(file: Path, number: int) -> None:
    """Change an existing function, and add an import and a function."""
    text = file.read_text().replace(" is None:", f" in (None, {number}):", 1)
    body = "".join(f"    attempts_{step} = min(attempts, {step}) + len(DOMAIN)\n" for step in range(12))
    addition = f"\n\nfrom homeassistant.core import DOMAIN\n\n\ndef retry_limit_{number}(attempts):\n{body}"
    file.write_text(text + addition)
