"""`scopegate-app serve` as a real process, wired to a stand-in for GitHub."""

import contextlib
import http.client
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.standin.postgres import free_port
from tests.standin.records import wait_until


class AppProcess:
    """`with AppProcess(github) as app:` starts it and points the webhooks at it. Keywords are further settings.

    `sign_in=True` turns the pages on. After `kill` or `stop`, `start` brings it back with the same port and data.
    """

    def __init__(self, github, port=None, sign_in=False, **settings):
        self.github, self.port = github, port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.webhook_url = f"{self.url}/webhook"
        self.folder = Path(tempfile.mkdtemp(prefix="app-", dir=github.root))
        self.settings = self._connection() | (self._sign_in() if sign_in else {}) | settings
        self.process = None

    def __enter__(self):
        self.start()
        self.github.app.webhook_url = self.webhook_url
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def log(self):
        return (self.folder / "log").read_text(errors="replace")

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SCOPEGATE_")}
        own = {"no_proxy": "127.0.0.1", "XDG_CACHE_HOME": self.folder / "cache"} | self.settings
        return inherited | {name: str(value) for name, value in own.items()}

    def start(self):
        command = [Path(sys.executable).with_name("scopegate-app"), "serve"]
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            wait_until(self._healthy, 60, "the App to start")
        except BaseException:
            self.stop()
            raise

    def kill(self):
        """`kill -9` of the server. Its workers must notice by themselves."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """Ask it to shut down, and kill it if it will not. Returns its exit status."""
        self.process.terminate()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.kill()
        return self.process.returncode

    def _healthy(self):
        if self.process.poll() is not None:
            raise RuntimeError(f"the App exited with status {self.process.returncode}:\n{self.log[-4000:]}")
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=5)
        with contextlib.closing(connection), contextlib.suppress(OSError):
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200

    def _connection(self):
        github, key = self.github, self.folder / "key.pem"
        key.touch(0o600)
        key.write_text(github.app.private_key)
        return {
            "PORT": self.port,
            "SCOPEGATE_APP_ID": github.app.id,
            "SCOPEGATE_PRIVATE_KEY_FILE": key,
            "SCOPEGATE_WEBHOOK_SECRET": github.app.webhook_secret,
            "SCOPEGATE_DATA_DIR": self.folder / "data",
            "SCOPEGATE_GITHUB_URL": github.url,
            "SCOPEGATE_GITHUB_API_URL": github.api_url,
            "SCOPEGATE_GITHUB_GRAPHQL_URL": github.graphql_url,
        }

    def _sign_in(self):
        app = self.github.app
        return {
            "SCOPEGATE_PUBLIC_URL": self.url,
            "SCOPEGATE_CLIENT_ID": app.client_id,
            "SCOPEGATE_CLIENT_SECRET": app.client_secret,
        }
