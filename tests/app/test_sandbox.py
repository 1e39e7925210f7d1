"""The process that parses, with dummy secrets. Where the kernel has no Landlock, the tests expect what that leaves."""

import json
import os
import pickle
import re
import signal
import socket
from functools import partial
from importlib import import_module
from pathlib import Path

import pytest

from scopegate.errors import Cause, GateError
from scopegate.model.context import Context
from scopegate.model.request import Request
from scopegate.quorum import Requirements
from scopegate.receipt.statement import statement_of
from scopegate.report import FORMATS
from scopegate.report.html.evidence import evidence_page_of
from scopegate_app.jobs import contained
from scopegate_app.sandbox import codec, engine, landlock
from scopegate_app.sandbox.client import Sandbox, SandboxDied, SandboxFault
from tests.app import faulty
from tests.app.running import FILES, FORBIDDEN, INSIDE, SEARCH, RunningApp
from tests.repo import POLICY, scope
from tests.standin import GitHub
from tests.standin.records import wait_until

LANDLOCK = landlock.version()
SECRET = "a-dummy-secret-of-this-test"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A folder on Python's path that also holds secrets, as a careless install has."""
    home = tmp_path_factory.mktemp("home").resolve()
    faulty.install(home)
    (home / "data").mkdir()
    for name in ("key.pem", ".env", "data/scopegate.sqlite"):
        (home / name).write_text(SECRET)
    (home / "link.pem").symlink_to(home / "key.pem")
    return home


@pytest.fixture(scope="module")
def sandbox(home):
    with pytest.MonkeyPatch.context() as patch, (home / "key.pem").open() as key:
        os.set_inheritable(key.fileno(), True)
        patch.setenv("PYTHONPATH", str(home))
        for name in ("SCOPEGATE_WEBHOOK_SECRET", "PGPASSWORD", "HTTPS_PROXY", "PYTHON_DEPLOY_TOKEN"):
            patch.setenv(name, SECRET)
        with Sandbox([home / "key.pem", home / ".env", home / "data"]) as sandbox:
            yield sandbox


def run(sandbox, code, *folders, **options):
    """Run some code in the sandbox, and return its `result`."""
    return sandbox.run(faulty.Script(code), *folders, **options)


def succeeds(sandbox, statement, *folders):
    code = f"try:\n {statement}\n result = True\nexcept PermissionError:\n result = False"
    return run(sandbox, code, *folders)


def test_it_inherits_no_secret(sandbox):
    assert SECRET not in run(sandbox, "result = repr(os.environ)")
    listing = "result = [stat.S_IFMT(os.fstat(n).st_mode) for n in range(1024) if is_open(n)]"
    assert run(sandbox, listing) == [0o020000] * 3 + [0o140000]  # /dev/null, and the socket to the worker
    pid = run(sandbox, "result = os.getppid()")
    assert SECRET.encode() not in Path(f"/proc/{pid}/environ").read_bytes() + Path(f"/proc/{pid}/cmdline").read_bytes()


@pytest.mark.parametrize(
    "name",
    ["key.pem", "link.pem", ".env", "data/scopegate.sqlite", f"/proc/{os.getpid()}/environ"],
    ids=os.path.basename,
)
def test_landlock_keeps_it_from_secrets(sandbox, home, name):
    assert succeeds(sandbox, f"open({str(home / name)!r}, 'rb').close()") == (not LANDLOCK)
    assert succeeds(sandbox, f"open({str(home / 'sitecustomize.py')!r}).close()")


def test_a_task_has_its_own_folders_and_no_others(sandbox, tmp_path):
    git, cache = tmp_path / "git", tmp_path / "cache"
    for folder in (git, cache):
        folder.mkdir()
        (folder / "file").touch()
    read, write = (f"open({str(git / 'file')!r}, {mode!r}).close()" for mode in "rw")
    assert succeeds(sandbox, read, [git], [cache])
    assert succeeds(sandbox, f"open({str(cache / 'new')!r}, 'w').close()", [git], [cache])
    assert succeeds(sandbox, write, [git], [cache]) == (not LANDLOCK)
    assert succeeds(sandbox, f"os.symlink('/', {str(cache / 'link')!r})", [git], [cache]) == (not LANDLOCK)
    assert succeeds(sandbox, read) == (not LANDLOCK)


def test_landlock_keeps_it_from_servers_and_other_processes(sandbox, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as server, socket.socket(socket.AF_UNIX) as local:
        local.bind("socket")
        local.listen()
        assert succeeds(sandbox, f"socket.socket().connect({server.getsockname()})") == (LANDLOCK < 4)
        connect = f"os.chdir({str(tmp_path)!r}); socket.socket(socket.AF_UNIX).connect('socket')"
        assert succeeds(sandbox, connect) == (LANDLOCK < 9)
    assert succeeds(sandbox, f"os.kill({os.getpid()}, 0)") == (LANDLOCK < 6)


def test_a_task_leaves_nothing_to_the_next(sandbox):
    run(sandbox, "os.environ['LEFT'] = result = 'behind'")
    assert run(sandbox, "result = os.environ.get('LEFT')") is None


def test_what_a_task_raises_comes_back(sandbox):
    with pytest.raises(GateError, match="No way") as raised:
        run(sandbox, "from scopegate.errors import FetchError; raise FetchError('No way')")
    assert raised.value.cause is Cause.FETCH
    with pytest.raises(MemoryError):
        run(sandbox, "raise MemoryError")
    with pytest.raises(SandboxFault, match="ZeroDivisionError"):
        run(sandbox, "1 / 0")
    with pytest.raises(SandboxDied):
        run(sandbox, "os._exit(1)")
    assert run(sandbox, "result = ask('more')", answer=str.upper) == "MORE"


def test_a_killed_fork_server_is_replaced(sandbox):
    pid = run(sandbox, "result = os.getppid()")
    os.kill(pid, signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    assert run(sandbox, "result = os.getppid()") != pid


@pytest.mark.parametrize(
    "data",
    [
        pickle.dumps(partial(print, "ran")),
        b'["os.system", "true"]',
        b'["model.patterns.Patterns"]',
        b'["model.level.Level", 99]',
        b'["model.change.Hunk", 1]',
        b'["dict", 1]',
        b'{"0": "tuple"}',
        b"[]",
        b'["list",' * 100_000,
    ],
    ids=range(9),
)
def test_only_the_models_values_are_decoded(data):
    with pytest.raises(ValueError):  # noqa: PT011
        codec.decode(data)


@pytest.mark.parametrize("wanted", ["--upload-pack=x", "refs/heads/main:refs/held/a", "a" * 40 + "\n+b"])
def test_the_worker_fetches_nothing_but_objects(wanted):
    with pytest.raises(ValueError, match="other than objects"):
        contained._fetch(None, ([wanted], False))


def test_every_report_reads_as_it_does_without_the_sandbox(sandbox, repo, tmp_path):
    core = "def total(items):\n    return sum(items)\n\n\ndef tax(a):\n    return a * 2 + len('a long enough body')\n"
    users = {f"use{n}.py": "from core import total\n\ntotal([])\n" for n in range(12)}
    repo.base({POLICY: "forbidden: ['billing/**']\n", ".gitignore": "*.log\n", "core.py": core, **users})
    edited = core.replace("(items):", "(items, rate):").replace("tax", "vat")
    repo.change({"core.py": edited, "billing/\udce9.ts": "export const a = 1\n", ".env": "A=1\n", "a.bin": b"\0"})
    repo.git("switch", "-q", "main")
    repo.change({"core.py": core + "\n\nRATE = 1\n"})
    repo.git("clone", "-q", "--bare", ".", tmp_path / "git")
    context = Context("https://github.com/example/shop", title="Add a rate", body=scope("core.py::total"))
    request = Request(repo.sha("main"), repo.sha("pr"), context=context)
    (cache := tmp_path / "cache").mkdir()
    task = partial(engine.evaluate, str(tmp_path / "git"), cache, cache, request, ())
    inside, outside = sandbox.run(task, [tmp_path / "git"], [cache]), repo.evaluate(request)
    assert {"broken-caller", "forbidden-path", "out-of-scope"} <= {finding.rule for finding in inside.all_findings}
    renderers = [import_module(f"scopegate.report.{name}").render for name in FORMATS]
    for render in (*renderers, evidence_page_of, statement_of):
        assert render(inside) == render(outside)


def test_a_teams_patterns_keep_their_folder(sandbox, repo, tmp_path):
    team = "forbidden: ['/keys/**']\napprovals: {require: [{paths: ['/db/**'], who: ['@lead']}]}\n"
    repo.base({POLICY: "include: [mail/scopegate.yml]\n", "mail/scopegate.yml": team}).change({"mail/db/a.sql": "a\n"})
    task = partial(engine.evaluate, str(repo.root / ".git"), tmp_path, tmp_path, Request("main", "pr"), ())
    facts = sandbox.run(task, [repo.root], [tmp_path]).facts
    assert [each.requirement.who for each in Requirements(facts).on(["mail/db/a.sql"])] == [("@lead",)]
    assert facts.policy.layers[0].forbidden.from_root == ["mail/keys/**"]


def test_a_task_can_leave_only_real_queries_to_the_fork_server(sandbox):
    imports = "from scopegate.code import grammar; from scopegate_app.sandbox import codec, forkserver\n"
    forged = ("result", (None, [0, -1, 10**9, (0, "left_behind")]))
    before, server = run(sandbox, f"{imports}result = len(grammar.queries_in_use()), os.getppid()")
    run(sandbox, f"{imports}result = 0; codec.encode = lambda _, encode=codec.encode: encode({forged})")
    look = "used = grammar.queries_in_use(); result = forkserver.QUERIES[0] in used, len(used), os.getppid()"
    assert run(sandbox, imports + look) in [(True, before + more, server) for more in (0, 1)]


def test_a_sandbox_that_cannot_start_fails_the_check_and_is_tried_again(github, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        f"import os, sys\nif 'forkserver' in str(sys.orig_argv) and os.path.exists({str(tmp_path / 'broken')!r}):\n"
        "    os._exit(1)\n"
    )
    (tmp_path / "broken").touch()
    with RunningApp(github, PYTHONPATH=tmp_path, SCOPEGATE_WORKERS=1):
        shop = github.repository("broken/shop", FILES)
        pull = shop.open_pull(INSIDE, body=SEARCH)
        run = wait_until(lambda: shop.checks.latest(pull.head), 120)
        assert (run.conclusion, "process that parses could not start" in run.summary) == ("failure", True)
        (tmp_path / "broken").unlink()
        wait_until(lambda: shop.checks.latest(pull.head).conclusion == "success", 120)


@pytest.fixture(scope="module")
def faulty_app(home, github_contract):
    with GitHub(contract=github_contract) as github, RunningApp(github, PYTHONPATH=home) as app:
        yield app


def test_a_file_that_kills_or_stalls_its_grammar_is_not_scanned_and_the_rest_is_judged(faulty_app):
    shop = faulty_app.github.repository("faults/shop", FILES)
    change = {"search/crash.py": faulty.CRASH, "search/hang.py": faulty.HANG, **INSIDE, **FORBIDDEN}
    run = faulty_app.check(shop.open_pull(change, body=SEARCH))
    notes = {(each["title"], each["path"]): each["message"] for each in run.annotations}
    assert "its grammar crashed" in notes.pop(("scopegate: not-scanned", "search/crash.py"))
    assert "its grammar ran past the limit" in notes.pop(("scopegate: not-scanned", "search/hang.py"))
    assert ("scopegate: forbidden-path", "billing/charge.py") in notes
    assert all(title != "scopegate: not-scanned" for title, _ in notes)
    assert "WEIGHT" in run.summary


def test_a_sandbox_that_is_killed_every_time_fails_the_check(faulty_app):
    shop = faulty_app.github.repository("killed/shop", FILES)
    run = faulty_app.check(shop.open_pull({"search/large.py": faulty.EXHAUST}, body=SEARCH))
    assert (run.conclusion, "died, perhaps for lack of memory" in run.summary) == ("failure", True)
    assert faulty_app.check(shop.open_pull(INSIDE, body=SEARCH)).conclusion == "success"


def test_a_grammar_finds_none_of_the_apps_secrets(faulty_app):
    app, data = faulty_app, faulty_app.folder / "data"
    shop = app.github.repository("curious/shop", FILES)
    paths = [app.folder / "key.pem", data / "scopegate.sqlite", f"/proc/{app.process.pid}/environ"]
    app.check(shop.open_pull({"search/look.py": faulty.look_at(paths)}, body=SEARCH))
    (report,) = data.glob(f"repositories/*/{shop.id}/engine/seen.json")
    seen = json.loads(report.read_text())
    assert seen["opened"] == ([] if LANDLOCK else list(map(str, paths)))
    memory, secrets = "\n".join(seen["texts"]), app.github.app
    assert "```scope" in memory
    assert secrets.webhook_secret not in memory
    assert secrets.private_key.split("\n")[1] not in memory
    assert re.findall(r"ghs_\d+_|Basic [\w+/]{40}|sqlite:///\S", memory) == []


def test_neither_the_server_nor_a_worker_loads_a_grammar(faulty_app):
    rule = "{id: api, message: No., definitions: ['*'], examples: {match: [{before: 'a = 1', after: 'a = 2'}]}}"
    shop = faulty_app.github.repository("clean/shop", FILES | {POLICY: f"rules: [{rule}]\n", "Gemfile": "gem 'a'\n"})
    pull = shop.open_pull(INSIDE | {"Gemfile": "gem 'b'\n"}, body=SEARCH)
    assert "api" in faulty_app.check(pull).summary
    pull.comment("/scopegate pin", by="maintainer")
    faulty_app.settle()
    assert faulty_app.context(pull)["pinned_files"]
    server = faulty_app.process.pid
    workers = faulty.children(server)
    loaders = [pid for worker in workers for pid in (worker, *faulty.children(worker)) if faulty.has_a_grammar(pid)]
    assert loaders, "a fork server keeps the grammars that its sandboxes have used"
    assert not faulty.has_a_grammar(server)
    assert set(loaders).isdisjoint(workers)


def test_the_log_and_doctor_say_whether_landlock_is_in_force(faulty_app):
    assert ("landlock not in force" in faulty_app.log) == (not LANDLOCK)
    said = faulty_app.command("doctor").stdout
    assert (f"ok   Landlock (version {LANDLOCK}) is in force" if LANDLOCK else "note Landlock is not in force") in said


def test_no_process_outlives_a_worker_that_is_killed_in_mid_parse(github, home):
    with RunningApp(github, PYTHONPATH=home, SCOPEGATE_WORKERS=1) as app:
        shop = github.repository("stuck/shop", FILES)
        pull = shop.open_pull({"search/wait.py": faulty.WAIT_ONCE}, body=SEARCH)
        (marker,) = wait_until(lambda: list(app.folder.glob("data/repositories/*/*/engine/waits-*")), 60)
        *_, worker = line = faulty.ancestry(int(marker.name.removeprefix("waits-")), 3)
        os.kill(app.process.pid, signal.SIGSTOP)  # so that the server cannot tidy up
        os.kill(worker, signal.SIGKILL)
        app.kill()
        wait_until(lambda: not any(map(faulty.is_alive, line)), what="the sandbox to end with its worker")
        app.start()
        assert app.check(pull).conclusion == "success"
