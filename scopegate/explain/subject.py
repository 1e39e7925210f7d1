"""Read what a commit shows of a path: its kind, and whether it is a hub."""

from difflib import get_close_matches

from scopegate.code.parsed import ParsedFile
from scopegate.explain.path import Subject
from scopegate.facts.generated import has_banner, mark_generated
from scopegate.git.diff import decode
from scopegate.git.objects import Objects
from scopegate.graph.graph import Graph
from scopegate.languages import language_of, language_of_file
from scopegate.model.change import FILE_MODE, Change, FileChange, Side
from scopegate.model.kinds import Kind, kind_of
from scopegate.model.patterns import Pattern, escape
from scopegate.model.policy import Policy


def subject_at(objects: Objects, commit: str | None, subject: Subject, policy: Policy) -> Subject:
    """Fill in a subject's kind and importers."""
    path = subject.path
    if not commit or path.endswith("/"):
        return subject
    text = decode(objects.file(commit, path) or b"") or ""
    side = Side(path, FILE_MODE, "", text)
    change = Change(commit, commit, None, (FileChange(path, side, side, (), 0, 0, kind_of(path)),))
    subject = subject._replace(kind=mark_generated(objects, change, policy).files[0].kind)
    if subject.kind is Kind.GENERATED and path not in policy.generated:
        why = "the comment at its top" if has_banner(path, text) else "its name or .gitattributes"
        subject = subject._replace(why_generated=f"{why} says that it is generated")
    layers = policy.applying([path], is_agent=True)
    graph = Graph.at(objects, commit) if language_of(path).resolver else None
    importers = graph.fan_in(path) if graph and path in graph.tree else 0
    hub_under = [
        layer
        for layer in layers
        if path in layer.hubs.paths or (graph and importers and importers >= graph.hub_threshold(layer.hubs))
    ]
    return subject._replace(importers=importers, hub_under=hub_under)


def name_hint(objects: Objects, commit: str | None, path: str, name: str) -> str:
    """Suggest the definition that was meant. Otherwise a misspelt one would seem to have no protection."""
    text = decode((commit and objects.file(commit, path)) or b"") or ""
    names = ParsedFile(language_of_file(path, text), text).by_name
    if not names or any(map(Pattern(f"{escape(path)}::{name}").covers, names)):
        return ""
    close = [each for each in names if each.endswith(f".{name}")] or get_close_matches(name, names, 1)
    return f"The file has no `{name}` yet." + (f" Did you mean `{close[0]}`?" if close else "")
