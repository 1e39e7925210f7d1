"""A real, throw-away PostgreSQL on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def _programs():
    """Debian keeps the server's programs off the PATH."""
    candidates = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl")), shutil.which("pg_ctl")]
    if not any(candidates):
        raise RuntimeError("PostgreSQL is not installed: run rig/postgres")
    return Path(next(filter(None, candidates))).resolve().parent


class Postgres:
    """`with Postgres() as server:` and then `server.new_database()` for the URL of an empty database."""

    def __init__(self):
        self.port, self._programs, self._numbers = free_port(), _programs(), itertools.count(1)
        self._folder = tempfile.TemporaryDirectory(prefix="postgres-")
        self._data = Path(self._folder.name, "data")
        self._user = "nobody" if os.geteuid() == 0 else None  # the server refuses to run as root

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder.name, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=scopegate", "--encoding=UTF8", "--no-locale")
        self.start()
        return self

    def __exit__(self, *_):
        if (self._data / "postmaster.pid").exists():
            self.stop()
        self._folder.cleanup()

    def new_database(self):
        name = f"scopegate_{next(self._numbers)}"
        self._run("createdb", "--host=127.0.0.1", f"--port={self.port}", "--username=scopegate", name)
        return f"postgresql://scopegate@127.0.0.1:{self.port}/{name}"

    def run_sql(self, url, script):
        self._run("psql", "--quiet", "--set=ON_ERROR_STOP=1", url, stdin=script)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "--log=server.log", "--options", options)

    def stop(self):
        """As in a crash: no checkpoint, and connections are cut."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.stop()
        self.start()

    def _run(self, program, *args, stdin=""):
        place = {"cwd": self._folder.name, "user": self._user, "env": {"PGDATA": str(self._data), "PATH": os.defpath}}
        done = subprocess.run([self._programs / program, *args], input=stdin, capture_output=True, text=True, **place)
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stdout}{done.stderr}")
