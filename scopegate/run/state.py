"""A run: what was asked, what may change, and the point from which changes count."""

import json
import os
from contextlib import suppress
from typing import Any, NamedTuple

from scopegate.errors import GateError
from scopegate.model.author import Agent, Author
from scopegate.model.context import Context
from scopegate.model.patterns import Patterns
from scopegate.model.policy import PolicySource
from scopegate.model.scope import Scope
from scopegate.run import records, spool

_NOTES, _FINISHED = "notes.jsonl", "finished"


class StartPoint(NamedTuple):
    """The work tree at the start as a tree (or `commit` itself, if clean), and where it had left the trunk."""

    tree: str
    commit: str | None
    branch: str | None
    trunk: str | None
    fork: str | None


class Run(NamedTuple):
    """A stretch of work that is judged from its start.

    An agent's session outside a scoped run is held as a run too, with no ask and no scope.
    In a worktree that the agent made, `point` is that worktree's, and `origin` is the work tree where the run began.
    """

    folder: str
    started: float
    point: StartPoint
    policy: PolicySource
    ask: str = ""
    scope: Scope | None = None
    widened: tuple[str, ...] = ()
    agent: str | None = None
    origin: str | None = None

    @property
    def objects(self) -> str:
        """Where the uncommitted part of the start point is kept, out of reach of `git gc` and `git push`."""
        return os.path.join(self.folder, "objects")

    @property
    def spool_name(self) -> str:
        return f"{self.folder} {self.started}"

    @property
    def scopes(self) -> tuple[Scope, ...]:
        return (scope,) if (scope := self.declaration) else ()

    @property
    def context(self) -> Context:
        return Context(title=self.ask)

    @property
    def declaration(self) -> Scope | None:
        """The scope and its widenings as one. The last match wins, so a widening overrides an exclusion."""
        if not self.scope:
            return None
        texts = self.scope.patterns.texts
        if self.widened and not self.scope.patterns.included:
            texts = ["**", *texts]  # or the first path allowed would become the only one
        return self.scope._replace(patterns=Patterns([*texts, *self.widened], allows=True), goal=self.ask)


def author_for(agent: str | None) -> Author | None:
    """Make the author for a hook's agent. That is no verified account: like any mark, it only tightens."""
    if not agent:
        return None
    return Author(Agent(agent, verified=False, signal="its hook"), marks=frozenset({f"agent:{agent}", "agent:*"}))


def run_folder(git_dir: str) -> str:
    return records.home(git_dir, "run")


def open_run(git_dir: str) -> Run | None:
    run = run_in_force(git_dir)
    return run if run and not is_finished(run) else None


def run_in_force(git_dir: str) -> Run | None:
    """Return the run that holds an agent here: the work tree's own or an inherited one, open or just finished."""
    if run := load(run_folder(git_dir)):
        return run
    path = records.home(git_dir, "inherited.json")
    if not (record := records.read(path)):
        return None
    try:
        run = load(record["folder"])
        if not run or run.started != record["started"]:  # it has been closed since
            return None
        return run._replace(point=StartPoint(**record["point"]), origin=record["origin"])
    except (LookupError, TypeError):
        raise records.damaged(path) from None


def inherit(git_dir: str, run: Run) -> None:
    """Put another work tree's run in force here, until it is closed."""
    record = {"folder": run.folder, "started": run.started, "point": run.point._asdict(), "origin": run.origin}
    records.write(records.home(git_dir, "inherited.json"), record)


def is_finished(run: Run) -> bool:
    """Tell whether `finish` has passed the run, and left it to the stop hook or the next `start` to close."""
    return any(os.path.exists(os.path.join(folder, _FINISHED)) for folder in _folders(run))


def mark_finished(run: Run) -> None:
    records.write_through(os.path.join(spool.writable(run.folder, run.spool_name), _FINISHED), b"")


def reopen(run: Run) -> None:
    for folder in _folders(run):
        with suppress(FileNotFoundError):
            os.unlink(os.path.join(folder, _FINISHED))


def require_run(git_dir: str) -> Run:
    if run := open_run(git_dir):
        return run
    raise GateError("No run is open in this work tree. Start one with `scopegate start \"TASK\" --allow 'PATTERN'`.")


def load(folder: str) -> Run | None:
    path = os.path.join(folder, "run.json")
    if (record := records.read(path)) is None:
        return None
    try:
        policy, scope = record["policy"], record["scope"]
        return Run(
            folder,
            record["started"],
            StartPoint(*(record["point"][field] for field in StartPoint._fields)),
            _policy_of(policy),
            record["ask"],
            scope and scope_of(scope["patterns"], scope["max_files"], scope["max_lines"]),
            tuple(record["widened"]),
            (records.read(os.path.join(folder, "agent.json")) or {}).get("name"),
        )
    except (LookupError, TypeError, AttributeError):
        raise records.damaged(path) from None


def store(run: Run) -> None:
    record = {
        "started": run.started,
        "point": run.point._asdict(),
        "policy": _policy_record(run.policy),
        "ask": run.ask,
        "scope": _scope_record(run.scope) if run.scope else None,
        "widened": run.widened,
    }
    records.write(os.path.join(run.folder, "run.json"), record)


def _policy_record(policy: PolicySource) -> dict[str, Any]:
    record = {"text": policy.content.decode(errors="surrogateescape"), "path": policy.path, "commit": policy.commit}
    layers = [_policy_record(layer) | {"role": layer.role} for layer in policy.layers]
    return {**record, "layers": layers} if layers else record


def _policy_of(record: dict[str, Any]) -> PolicySource:
    content, layers = record["text"].encode(errors="surrogateescape"), map(_policy_of, record.get("layers", ()))
    return PolicySource(content, record["path"], record["commit"], role=record.get("role", "own"), layers=tuple(layers))


def widen(run: Run, patterns: list[str]) -> None:
    if stored := load(run.folder):  # `run` may have an inheriting worktree's start point
        store(stored._replace(widened=tuple(dict.fromkeys((*stored.widened, *patterns)))))


def _scope_record(scope: Scope) -> dict[str, object]:
    return {"patterns": scope.patterns.texts, "max_files": scope.max_files, "max_lines": scope.max_lines}


def scope_of(patterns: list[str], max_files: int | None = None, max_lines: int | None = None) -> Scope:
    return Scope("the run's scope", Patterns(patterns, allows=True), "", max_files, max_lines, by_person=True)


def worked_on_by(run: Run, agent: str) -> Run:
    """Remember the agent, so that `status`, `finish` and `restore` judge as its hooks do."""
    if run.agent != agent:
        records.write(os.path.join(run.folder, "agent.json"), {"name": agent})
    return run._replace(agent=agent)


def add_note(run: Run, text: str) -> None:
    path = os.path.join(spool.writable(run.folder, run.spool_name), _NOTES)
    with open(path, "a", encoding="utf-8") as file:  # agents write in parallel
        file.write(f"\n{json.dumps(text)}")


def notes(run: Run) -> list[str]:
    found = []
    for folder in _folders(run):
        with suppress(FileNotFoundError), open(os.path.join(folder, _NOTES), "rb") as file:
            for line in file:
                with suppress(ValueError):  # a blank line, or one that a crash cut short
                    found.append(json.loads(line))
    return found


def collect(run: Run) -> None:
    """Move what a sandboxed command left in the run's spool into the run's folder."""
    if not ((spooled := spool.existing(run.spool_name)) and spool.can_write(run.folder)):
        return
    for name in (_NOTES, _FINISHED):
        with suppress(FileNotFoundError):
            with open(os.path.join(spooled, name), "rb") as source, open(os.path.join(run.folder, name), "ab") as file:
                file.write(source.read())
            os.unlink(source.name)
    with suppress(OSError):  # another command has just written there
        os.rmdir(spooled)


def _folders(run: Run) -> list[str]:
    spooled = spool.existing(run.spool_name)
    return [run.folder, spooled] if spooled else [run.folder]
