"""Each reader as a function of one text. It may raise GateError, and nothing else."""

import os
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import NamedTuple
from unittest.mock import patch as patched

from scopegate import cache
from scopegate.checks import ci, contracts, migrations, secrets
from scopegate.checks.ci.shell import commands_in
from scopegate.code.changed import ChangedCode
from scopegate.errors import GateError
from scopegate.facts.authorship import account_in, author_of, credited_in
from scopegate.facts.generated import has_banner
from scopegate.git import patch
from scopegate.git.objects import Entry, Objects
from scopegate.git.remotes import read_remote
from scopegate.github import decisions, issues, memory
from scopegate.github.codeowners import CodeOwners
from scopegate.github.commands import command_lines
from scopegate.graph import snapshot
from scopegate.graph.index import index_of
from scopegate.graph.tree import GitTree
from scopegate.hooks import settings
from scopegate.hooks.call import Call, Hook
from scopegate.judge import judge
from scopegate.languages import LANGUAGES, manifest_of, package_file_of
from scopegate.languages.publishing import PUBLISHING
from scopegate.model.change import FILE_MODE, Change, Commit, FileChange, Hunk, Side
from scopegate.model.context import Context, Issue
from scopegate.model.credentials.masking import masked
from scopegate.model.facts import Facts
from scopegate.model.gitignore import Ignores
from scopegate.model.kinds import kind_of
from scopegate.model.patterns import Patterns
from scopegate.model.policy import PolicySource
from scopegate.model.verdict import Verdict
from scopegate.policy import load
from scopegate.policy.context import read_context
from scopegate.policy.declaration import declared_scope, given_scope
from scopegate.policy.editing import with_item, with_setting
from scopegate.policy.markdown import prose_of
from scopegate.policy.reported_work import reported_work_in
from scopegate.policy.rules import built_in_rules
from scopegate.receipt import envelope
from scopegate.run.restore import definitions
from scopegate.run.restore.files import Item
from scopegate.run.restore.targets import Target


class Reader(NamedTuple):
    """`read` takes one of the `variants`, such as a file's name, and a text. `seeds` are globs of test files."""

    read: Callable[[str, str], object]
    seeds: str
    variants: Sequence[str] = ("",)

    def run(self, variant, text):
        with suppress(GateError):
            self.read(variant, text)


class TextObjects(Objects):
    """Stands in for git: the id of each blob is its text."""

    def __init__(self):
        self.repository = SimpleNamespace(common_dir="", promisor=None)

    def sizes(self, ids):
        return [len(id) for id in ids]

    def read_sized(self, ids, wanted):
        return (id.encode() for id in ids)


def imports(path, text):
    tree = GitTree(TextObjects(), {path: text})
    resolver = tree.resolver(path)
    for statement in tree.scan(path).statements:
        resolver.resolve(path, statement)
        resolver.expected(path, statement)
        resolver.package_of(statement)


def projects(path, text):
    """Build the graph of a small tree, in which one file tells a resolver where modules are."""
    tree = GitTree(TextObjects(), SOURCES | {path: text})
    index_of(tree, tree.paths)


def policy(_, text):
    with patched.object(cache, "store"):
        load.load_policy(PolicySource(text.encode())).forbidden.match("a/b.py", "A.b")


def layers(role, text):
    """Read a team's file or the owner's as a layer of a policy."""
    layer = PolicySource(text.encode(), "a/scopegate.yml", role=role)
    with patched.object(cache, "store"):
        for each in load.load_policy(PolicySource(b"include: [a/scopegate.yml]", layers=(layer,))).all:
            each.forbidden.match("a/b.py", "A.b")


def policy_edits(_, text):
    """A proposal edits any policy that is valid."""
    policy(_, text)
    with_setting(text, ("agents", "levels", "secret"), "review")
    with_item(text, "trust", "{who: ['@a']}")


def scope(_, text):
    if declared := declared_scope(f"```scope\n{text}\n```", "the pull request"):
        declared.admits("a/b.py")
        declared.block()


def markdown(_, text):
    declared_scope(text, "the pull request")
    list(prose_of(text))
    list(reported_work_in(text))
    issues.references(text, "acme/shop", "https://github.com")


def patterns(_, text):
    given_scope(text.split("\n")).admits_definition("a/b.py", "A.b")
    Patterns(text.split("\n")).match(text, text)


def commands(_, text):
    for line in command_lines(text):
        decisions._words(line)
        decisions._codes_and_reason(line)


def manifests(path, text):
    with suppress(ValueError, RecursionError):  # how a manifest's reader says that it cannot parse the text
        list(manifest_of(path).read(text))


def lockfiles(path, text):
    file = package_file_of(path)
    with suppress(ValueError, RecursionError):
        list(file.sources(text))
        list(file.scripts(text) if file.scripts else ())


def hooks(agent, text):
    call = Call.read(Hook(agent, "edit", False), text.encode())
    return call.cwd, call.edited


def agent_settings(agent, text):
    settings.uninstalled(settings.installed(text, agent, "settings.json", False), agent, "settings.json")


def gitignore(_, text):
    paths = ("a/b.log", text[-20:].replace("/", "") or "a")
    return list(map(Ignores(lambda _: text).pattern_for, paths))


def authors(_, text):
    commit = Commit("1", text, text, text)
    author_of(Context(body=text, branch=text), [commit])
    return list(map(account_in, credited_in(commit)))


def publishing(language, text):
    with suppress(ValueError, RecursionError):
        PUBLISHING[language].is_published(text)


def receipts(_, text):
    with suppress(GateError):
        envelope.read_keys(text)
    envelope.opened(text.encode(), {})


def check_run(_, text):
    memory.recalled(text, Context(number=1))


def request(_, text):
    """Judge a small change, with the text as its title, its description and its issue."""
    context = Context(title=text.partition("\n")[0], body=text, issues=(Issue(body=text),))
    code = "import os\n\n\ndef total(items):\n    return sum(items)\n\n\ndef tax():\n    return 1\n"
    through(lambda facts: rules(facts._replace(context=context)))("src/cart.py", code)


def restore(path, text):
    """Put back the first definitions of a file that has been edited."""

    def put_back(facts):
        (file,) = facts.change.files
        point = SimpleNamespace(item=lambda _: Item(0o100644, file.before.encode))
        work = SimpleNamespace(look=lambda _: Item(0o100644, file.after.encode))
        for each in facts.code.definitions[:3]:
            with suppress(GateError):
                yield definitions.rewrites([Target(path, each.definition.name)], Verdict(facts), point, work)

    through(put_back)(path, text)


def graph_cache(_, text):
    """A stored graph gives back what went in, and one that the text has damaged is built again."""
    entries = {path: Entry(FILE_MODE, id) for path, id in (SOURCES | {"b.py": text.replace("\0", "")}).items()}

    def loaded():
        tree, summary = snapshot.load(TextObjects(), "revision")
        return [list(map(list, scan)) for scan in tree.scans(tree.paths).values()], dict(summary.uses.fan_in)

    with (
        tempfile.TemporaryDirectory() as folder,
        patched.dict(os.environ, XDG_CACHE_HOME=folder),
        patched.object(snapshot, "list_tree", return_value=entries),
    ):
        built = loaded()
        assert loaded() == built
        with open(os.path.join(cache.folder(), *cache.names("graph-")), "r+b") as file:
            file.seek(len(text))
            file.write(text.encode())
        assert loaded() == built


def through(check):
    """Read a text as a check does: in a file that is edited from its first half to all of it, and back."""

    def read(path, text):
        half = text[: len(text) // 2]
        for before, after in ((half, text), (text, half)):
            hunk = Hunk(1, 1, tuple(before.split("\n")), tuple(after.split("\n")))
            sides = Side(path, FILE_MODE, "1", before), Side(path, FILE_MODE, "2", after)
            files = (FileChange(path, *sides, (hunk,), len(hunk.added), len(hunk.removed), kind_of(path)),)
            list(check(Facts(Change("a", "b", "b", files), code=ChangedCode(files))))

    return read


def rules(facts):
    """Run every rule, on the real grammars."""
    return judge(facts._replace(packs=built_in_rules())).findings


def _names(entries):
    """Give a path for each name, or suffix, by which these kinds of file are known."""
    names = {name for entry in entries for name in entry.names.split()}
    return sorted({*names, *(f"requirements{name}" for name in names if name.startswith(".")), ".cargo/config.toml"})


SOURCES = {
    "src/a.ts": "import b from '@/b'\nimport c from 'c/d'\nimport e from '#e'\n",
    "src/b.ts": "export default 1\n",
    "src/a.py": "import b\nfrom c import d\n",
    "src/a.go": 'package a\nimport "example.com/a/b"\n',
    "src/lib.rs": "mod a;\nuse b::c;\n",
    "src/A.php": "<?php use App\\B;\n",
    "src/A.cs": "using B;\nclass A { C c; }\n",
    "Sources/A/a.swift": "import B\n",
}
_MANIFESTS = _names(each for language in LANGUAGES for each in language.manifests)
_PACKAGE_FILES = _names(each for language in LANGUAGES for each in language.package_files)
_SCANNED = [f"src/a.{language.suffixes.split()[0]}" for language in LANGUAGES if language.resolver]
_PARSED = [f"src/a.{language.suffixes.split()[0]}" for language in LANGUAGES if language.has_definitions]
_PROJECTS = "tsconfig.json package.json pnpm-workspace.yaml pyproject.toml setup.cfg go.mod go.work Cargo.toml"
_PROJECTS += " composer.json src/A.csproj Package.swift"
_PIPELINES = ".github/workflows/ci.yml action.yml .gitlab-ci.yml .circleci/config.yml azure-pipelines.yml Jenkinsfile"
_SETTINGS = "Makefile justfile package.json pyproject.toml setup.cfg tox.ini tsconfig.json jest.config.js pom.xml"
_SETTINGS += " build.gradle .pre-commit-config.yaml phpstan.neon"
_DOCUMENTS = "a.md a.rst a.txt a.html a.css a.json a.yaml a.ipynb a.po a.vue a.svelte a.astro Dockerfile go.mod"
_MIGRATIONS = "app/migrations/0002_a.py db/migrate/2_a.rb migrations/2_a.js"
_MIGRATIONS += " database/migrations/2_a.php Migrations/2_A.cs"
_DEPENDENCIES = "rules/test_dependency_risk.py rules/test_packs.py rules/test_routine.py languages/*.py"

READERS = {
    "imports": Reader(imports, "languages/*.py graph/*.py", _SCANNED),
    "markdown": Reader(markdown, "engine/test_declaration.py rules/test_false_claim.py"),
    "scope": Reader(scope, "engine/test_declaration.py engine/test_named_patterns.py"),
    "patterns": Reader(patterns, "engine/test_patterns.py engine/test_named_patterns.py"),
    "commands": Reader(commands, "app/test_approvals.py action/test_commands.py github/*.py"),
    "policy": Reader(policy, "engine/test_policy*.py rules/test_own_rules.py"),
    "sql": Reader(through(migrations.check), "migrations/*.py", ["db/migrations/0002_a.sql"]),
    "terraform": Reader(through(migrations.check), "migrations/test_findings.py", ["main.tf", "k8s/app.yaml"]),
    "shell": Reader(lambda _, text: list(commands_in(text)), "ci/*.py"),
    "workflows": Reader(through(ci.check), "ci/*.py", [*_PIPELINES.split(), "scripts/test.sh"]),
    "settings": Reader(through(ci.check), "ci/*.py", _SETTINGS.split()),
    "manifests": Reader(
        manifests, _DEPENDENCIES, [path for path in _MANIFESTS if manifest_of(path) and manifest_of(path).read]
    ),
    "lockfiles": Reader(lockfiles, _DEPENDENCIES, list(filter(package_file_of, _PACKAGE_FILES))),
    "projects": Reader(projects, "languages/*.py graph/*.py", _PROJECTS.split()),
    "patch": Reader(lambda _, text: patch._read(text.encode()), "engine/test_reading.py"),
    "hooks": Reader(hooks, "loop/test_hooks.py", ["claude", "copilot"]),
    "graph-cache": Reader(graph_cache, "graph/test_python.py"),
    "codeowners": Reader(lambda _, text: CodeOwners(text).of("a/b.py"), "github/*.py app/test_approvals.py"),
    "schemas": Reader(through(contracts.check), "contracts/*.py", ["api.proto", "schema.graphql", "openapi.yaml"]),
    "secrets": Reader(
        lambda path, text: (through(secrets.check)(path, text), masked(text)), "rules/test_secrets.py", ["a.py", ".env"]
    ),
    "code": Reader(through(rules), "code/*.py guards/*.py contracts/test_routes.py hiding/*.py", _PARSED),
    "tests": Reader(through(rules), "weakening/*.py", [path.replace("src/a", "tests/a_test") for path in _PARSED]),
    "context": Reader(lambda _, text: read_context(text), "engine/test_cli.py"),
    "layers": Reader(layers, "engine/test_layers.py engine/test_quorum.py", ["include", "floor"]),
    "policy-edits": Reader(policy_edits, "engine/test_policy*.py"),
    "documents": Reader(through(rules), "rules/test_c*.py rules/test_l*.py", _DOCUMENTS.split()),
    "migrations": Reader(through(migrations.check), "migrations/*.py", _MIGRATIONS.split()),
    "request": Reader(request, "rules/test_stray*.py rules/test_vague_clauses.py rules/test_false_claim.py"),
    "restore": Reader(restore, "loop/test_restore_parts.py", _PARSED),
    "gitignore": Reader(gitignore, "engine/test_gitignore.py rules/test_litter.py"),
    "banners": Reader(has_banner, "engine/test_generated.py", ["a.go", "a.yml"]),
    "authors": Reader(authors, "rules/test_authorship.py"),
    "publishing": Reader(publishing, "contracts/*.py", list(PUBLISHING)),
    "agent-settings": Reader(agent_settings, "loop/test_hooks.py", ["claude", "cursor", "gemini"]),
    "receipts": Reader(receipts, "pages/test_receipts.py"),
    "check-run": Reader(check_run, "app/test_check_pr.py"),
    "remotes": Reader(lambda _, text: read_remote(text), "github/*.py engine/test_cli.py"),
}

# Whole documents that no test spells out in one string.
SAMPLES = {
    "agent-settings": [
        '{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "scopegate-hook stop"}]}]}}',
        '{ // a\n "a": [1, /* b */ {}],\n "hooks": {},\n}\n',
    ],
    "check-run": ['<!-- scopegate context 1 {"number":1,"pins":[{"text":"a","source":"b"}]} -->'],
    "layers": ["forbidden: ['*.pem']\nfloor: {levels: {secret: forbid}}\n", "protected: [b.py::A]\n"],
    "policy-edits": ["agents:\n  levels: {churn: review}\ntrust:\n- {who: ['@b'], levels: {churn: note}}\n"],
    "receipts": ['{"payloadType": "a", "payload": "e30=", "signatures": [{"keyid": "a", "sig": "AA=="}]}'],
    "restore": ["def a():\n    return 1\n\n\ndef b():\n    return 2\n"],
    "hooks": [
        '{"cwd": "/a", "session_id": "s", "tool_name": "Edit", "tool_input": {"file_path": "~/b.py"}}',
        '{"workspace_roots": ["/C:/a"], "cursor_version": "1", "tool_name": "Write", "tool_input": {"path": "b"}}',
        '{"sessionId": "s", "toolName": "create", "toolArgs": "{\\"path\\": \\"a\\u00e9\\"}"}',
        '{"tool_name": "apply_patch", "tool_input": {"command": "*** Begin Patch\\n*** Update File: a.py\\n"}}',
    ],
    "patch": [
        "diff --git a/a b/a\nindex 1111111..2222222 100644\n--- a/a\n+++ b/a\n@@ -1,2 +1,2 @@\n x\n-a\n+b\n",
        'diff --git a/a "b/\\303"\nsimilarity index 100%\nrename from a\nrename to "\\303"\n',
        "--- /dev/null\n+++ b/a\t2024-01-01\n@@ -0,0 +1 @@\n+b\n\\ No newline at end of file\n",
        "diff --git a/a b/a\nnew file mode 100644\nGIT binary patch\nliteral 1\nIcmZPo000310RR91\n\n",
    ],
    "context": ['{"number": 1, "title": "a", "issues": [{"body": "b"}], "reviewed": {"head": "abcdef0", "by": "a"}}'],
}
