"""What a second process does while the libraries are installed: fetch the change, its grammars and the base's source.

It only fills the step's mirror and cache. The step asks GitHub what to judge, and fetches whatever it then lacks. So if
the event is out of date, or anything here fails, only time is lost.
"""

import json
import os
import sys
from collections.abc import Callable
from importlib import invalidate_caches

from scopegate.facts.change import locate
from scopegate.facts.merging import MergePreview
from scopegate.git.fetch import TIMEOUTS, TreelessMirror, fetch_commits, open_mirror
from scopegate.git.meanwhile import meanwhile
from scopegate.git.objects import Objects, list_tree
from scopegate.graph.prefetch import prefetch
from scopegate.languages import language_of_file
from scopegate.languages.language import Grammar
from scopegate.model.change import Change
from scopegate.model.request import Request
from scopegate.policy.source import policy_for


def run(download_grammars: Callable[[set[str]], None], folder: str) -> None:
    """`folder` is the step's own. A line on standard input says that the libraries can be imported."""
    env = os.environ
    base, head = _commits(env["GITHUB_EVENT_PATH"])
    url, token = f"{env['GITHUB_SERVER_URL'].rstrip('/')}/{env['GITHUB_REPOSITORY']}.git", env["GITHUB_TOKEN"].strip()
    env["XDG_CACHE_HOME"] = folder
    with open_mirror(os.path.join(folder, "mirror"), url, token, TIMEOUTS[:1], TreelessMirror) as mirror:
        fetch_commits(mirror, {"event base": base, "event head": head})
        with Objects(mirror) as objects, meanwhile(lambda: prefetch(mirror, list_tree(mirror, base))) as fetched:
            request = Request(base, head)
            change = MergePreview(objects, locate(mirror, request, base)).change
            download_grammars(_grammars_of(change))
            fetched()
            if sys.stdin.readline():
                invalidate_caches()
                from scopegate.facts.first_run import warm_up

                warm_up(objects, lambda: change, policy_for(objects, request, base))


def _commits(event_path: str) -> tuple[str, str]:
    with open(event_path, "rb") as file:
        event = json.load(file)
    if group := event.get("merge_group"):
        return group["base_sha"], group["head_sha"]
    return event["pull_request"]["base"]["sha"], event["pull_request"]["head"]["sha"]


def _grammars_of(change: Change) -> set[str]:
    sides = (side for file in change.files for side in (file.old, file.new) if side and side.text)
    syntaxes = (language_of_file(side.path, side.text or "").syntax for side in sides)
    return {syntax.wheel for syntax in syntaxes if isinstance(syntax, Grammar)}
