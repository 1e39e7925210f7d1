"""The server's edges: settings, the database, the cache, `setup` and `doctor`."""

import html
import os
import re
import socket
import stat
import subprocess
from pathlib import Path

import httpx
import pytest
import yaml
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from scopegate.errors import GateError
from scopegate.git.fetch import open_mirror
from scopegate_app.caches import Caches
from scopegate_app.manifest import EVENTS
from scopegate_app.settings import Settings, read_settings
from scopegate_app.store.database import connect
from scopegate_app.store.migrate import migrate
from scopegate_app.store.tables import metadata
from tests.app.running import RunningApp, drifting
from tests.repo import BIN

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"SCOPEGATE_WEBHOOK_SECRET": " "}, "Set SCOPEGATE_WEBHOOK_SECRET"),
        ({"SCOPEGATE_PRIVATE_KEY_FILE": __file__}, "is not an RSA private key"),
        ({"PATH": "/nonexistent"}, "Install git"),
        ({}, "Another server uses"),
    ],
)
def test_serve_refuses_to_start_and_says_why(app, settings, message):
    done = app.command("serve", **settings)
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "http"),
        ("SCOPEGATE_MEMORY_LIMIT_MB", "2G"),
        ("SCOPEGATE_DATABASE_URL", "mysql://user:hunter2@db/x"),
        ("SCOPEGATE_DATABASE_URL", "postgresql://user:hunter2@db:port/x"),
        ("SCOPEGATE_DATABASE_URL", "sqlite://"),
        ("SCOPEGATE_DATABASE_URL", "sqlite://folder/file"),
        ("SCOPEGATE_GITHUB_URL", "github.example.com"),
        ("SCOPEGATE_GITHUB_URL", "https://"),
        ("SCOPEGATE_GITHUB_URL", "https://git.invalid:port"),
        ("SCOPEGATE_GITHUB_API_URL", "https://user:hunter2@git.invalid"),
        ("SCOPEGATE_PUBLIC_URL", "https://[::"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, monkeypatch, name, value):
    monkeypatch.setenv("SCOPEGATE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv(name, value)
    with pytest.raises(GateError, match=name) as caught:
        connect(read_settings().database_url)
    assert "hunter2" not in str(caught.value)


def test_saved_credentials_are_read_as_people_edit_them(tmp_path, monkeypatch):
    text = '\ufeff# note\r\nexport SCOPEGATE_APP_ID = "7"\r\nSCOPEGATE_WEBHOOK_SECRET=a=b \r\nPORT=1\r\n'
    (tmp_path / "credentials.env").write_text(f"{text}BARE\r\nOTHER=1\r\n")
    given = {"SCOPEGATE_DATA_DIR": f" {tmp_path}\n", "PORT": "2", "SCOPEGATE_APP_ID": "", "HOST": "x"}
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    settings = read_settings()
    assert (settings.app_id, settings.webhook_secret, settings.port, settings.host) == ("7", "a=b", 2, "127.0.0.1")
    assert "a=b" not in repr(settings)


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("sqlite:///{folder}/missing/db", "unable to open"),
        ("sqlite:///{folder}/notes", "not a database"),
        ("sqlite:///{folder}/db?timeout=soon", "not a valid URL"),
        ("sqlite:///file:{folder}/frozen?mode=ro&uri=true", "readonly"),
        ("postgresql://user:hunter2@127.0.0.1:{port}/x?colour=red", "colour"),
    ],
)
def test_a_database_that_cannot_be_used_is_explained(github, tmp_path, url, message):
    (tmp_path / "notes").write_text("mine" * 100)
    migrate(engine := connect(f"sqlite:///{tmp_path}/frozen"))
    engine.dispose()
    app = RunningApp(github)
    done = app.command("serve", SCOPEGATE_DATABASE_URL=url.format(folder=tmp_path, port=app.port))
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
    assert ("Traceback" in done.stderr, "hunter2" in done.stderr) == (False, False)


@pytest.mark.rig
@pytest.mark.parametrize("granted", ["USAGE", "CREATE"])
def test_a_role_that_cannot_create_a_schema_or_tables_is_told_what_it_needs(github, postgres, postgres_url, granted):
    role = f"may_{granted.lower()}"
    postgres.run_sql(postgres_url, f"CREATE ROLE {role} LOGIN; GRANT {granted} ON SCHEMA public TO {role};")
    done = RunningApp(github).command("serve", SCOPEGATE_DATABASE_URL=postgres_url.replace("scopegate@", f"{role}@"))
    assert (done.returncode, "database's owner" in done.stderr, "Traceback" in done.stderr) == (2, True, False), (
        done.stderr
    )


def test_compose_passes_every_setting_on():
    environment = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]["app"]["environment"]
    passed = {name for name, value in environment.items() if value is None or value.startswith(f"${{{name}:-")}
    fixed_by_the_image = {"SCOPEGATE_DATA_DIR", "SCOPEGATE_HOST"}
    assert passed == {field.alias for field in Settings.model_fields.values()} - fixed_by_the_image


def test_the_manual_lists_every_setting():
    page = (ROOT / "docs/operating.md").read_text()
    assert [field.alias for field in Settings.model_fields.values() if f"`{field.alias}`" not in page] == []


def test_what_is_not_http_is_refused_without_a_traceback(app):
    start, signed = len(app.log), f"POST /webhook HTTP/1.1\r\nHost: x\r\nX-Hub-Signature-256: sha256={'0' * 64}\r\n"
    for request in ("\x16\x03\r\n\r\n", f"{signed}Content-Length: 99\r\n\r\nab"):
        with socket.create_connection(("127.0.0.1", app.port)) as connection:
            connection.sendall(request.encode())
            connection.shutdown(socket.SHUT_WR)
            connection.recv(1000)
    assert (app.http.get("/healthz").text, "Traceback" in app.log[start:]) == ("ok\n", False)
    assert all({"time", "level", "event"} <= set(event) for event in app.events())


def test_the_migrations_build_the_tables_that_the_code_uses(tmp_path):
    engine = connect(f"sqlite:///{tmp_path}/db")
    migrate(engine)
    migrate(engine)
    ours = {"include_name": lambda name, kind, _: kind != "table" or name in metadata.tables}
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=ours), metadata) == []
    engine.dispose()


def test_the_cache_drops_the_least_recently_used_but_none_in_use(tmp_path):
    caches = Caches(tmp_path)
    for repository in range(1, 6):
        with caches.use(7, repository) as folder:
            (folder / "pack").write_bytes(bytes(1000))
    with caches.use(7, 1) as folder:
        for repository in range(1, 6):
            os.utime(folder.with_name(str(repository)), (repository, repository))
        caches.trim(2500, {(7, repository) for repository in (1, 2, 3, 4)})
    assert sorted(path.name for path in folder.parent.iterdir()) == ["1", "3", "4"]


def test_one_cache_that_outgrows_the_limit_starts_afresh_but_not_at_every_sweep(tmp_path):
    with Caches(tmp_path).use(7, 1) as folder:
        open_mirror(str(folder / "git"), "https://git.invalid/a.git", "")
    Caches(tmp_path).trim(1, {(7, 1)})
    os.utime(folder / "git" / "HEAD", (0, 0))
    Caches(tmp_path).trim(1, {(7, 1)})
    assert not folder.exists()


def test_setup_registers_an_app_that_then_serves(github):
    app = RunningApp(github, SCOPEGATE_WORKERS=1)
    for name in ("APP_ID", "PRIVATE_KEY_FILE", "WEBHOOK_SECRET"):
        del app.settings[f"SCOPEGATE_{name}"]
    command = [BIN / "scopegate-app", "setup", "--url", f"{app.url}/", "--org", "acme"]
    with subprocess.Popen(command, env=app.environment, stdout=subprocess.PIPE, text=True) as setup:
        try:
            setup.stdout.readline()
            page = app.http.get(setup.stdout.readline().strip()).text
            assert app.http.get("/").status_code == app.http.get("/registered?code=1&state=é").status_code == 403
            action, manifest = (html.unescape(re.search(f'{key}="(.*?)"', page)[1]) for key in ("action", "value"))
            assert "Registered" in httpx.post(action, data={"manifest": manifest}, follow_redirects=True).text
            printed = setup.communicate(timeout=30)[0]
        finally:
            setup.kill()
    github.app = made = github.apps[-1]
    assert (made.permissions["contents"], made.webhook_url) == ("read", app.webhook_url)
    assert made.webhook_secret not in printed
    assert {stat.S_IMODE(file.stat().st_mode) for file in (app.folder / "data").iterdir()} == {0o600}
    assert "another App's credentials" in app.command("setup").stderr
    with app:
        assert app.check(drifting(github.repository("acme/shop"))).details_url


def test_doctor_tells_whether_the_check_is_really_required(github):
    repos = {name: github.repository(f"acme/{name}") for name in ("none", "loose", "misnamed", "right")}
    repos["loose"].require_check()
    repos["misnamed"].require_check("scopegate (main)", github.app)
    repos["right"].require_check(app=github.app)
    del github.app.permissions["merge_queues"]
    github.app.events.remove("pull_request_review_comment")
    app = RunningApp(github)
    github.app.webhook_url = app.webhook_url
    done = app.command("doctor")
    assert done.returncode == 1
    for line in [
        "FIX  The App lacks the permissions merge_queues: read",
        "FIX  Subscribe the App to: pull_request_review_comment",
        "events of the last day never reached",
        "FIX  There is no database",
        "FIX  acme/none, main: `scopegate` is not a required check",
        "FIX  acme/loose, main: `scopegate` is not tied to this App",
        "FIX  acme/misnamed, main: `scopegate (main)` is required, but the App posts `scopegate`",
        "ok   acme/right",
    ]:
        assert line in done.stdout
    github.app.permissions["merge_queues"], github.app.events = "read", list(EVENTS)
    github.webhooks.deliveries.clear()
    (app.folder / "data").mkdir()
    migrate(connect(f"sqlite:///{app.folder}/data/scopegate.sqlite"))
    assert app.command("doctor", "ACME/right").returncode == 0
    assert "Check the App id" in app.command("doctor", SCOPEGATE_APP_ID="1").stdout
