"""A stand-in for GitHub on loopback: REST, GraphQL, signed webhooks and git over HTTP, on real repositories.

    with GitHub() as github:                       # or the `github` fixture of tests.standin.fixtures
        github.app.webhook_url = "http://127.0.0.1:3000/webhook"
        repo = github.repository("acme/shop", {"src/cart.py": "TAX = 1\\n"})      # private, with the App installed
        repo.grant("lead", "admin")
        pull = repo.open_pull({"src/cart.py": "TAX = 2\\n"}, by="claude[bot]", body="Fixes #1")
        run = pull.wait_for_check()                # the newest completed check run on the head
        run.click("approve", by="lead")
        pull.wait_for_check(after=run).conclusion
        pull.push({"src/cart.py": None})           # None deletes a file
        pull.comment("/scopegate revoke", by="lead").reactions

People are logins, made on first use; one that ends in `[bot]` is a bot. The server has its own thread, so
any test can call it. If the code under test shares the test's event loop, wait with `asyncio.to_thread`.

    github.url, .api_url, .graphql_url      addresses; `GitHub(enterprise=True)` gives Enterprise Server's paths
    github.app.id, .private_key, .webhook_secret, .client_id, .client_secret
    repo.installation.id, repo.token(), repo.actions_token(checks="write"), github.user_token("lead")
    github.requests, github.api_calls       what was asked of it
    github.faults                           failures, rate limits and delays
    github.webhooks                         events and deliveries; hold, drop, duplicate, reorder
"""

from .github import GitHub
from .storage import Executable, Submodule, Symlink

__all__ = ["Executable", "GitHub", "Submodule", "Symlink"]
