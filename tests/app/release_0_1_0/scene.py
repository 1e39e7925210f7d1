"""What GitHub showed when release 0.1.0 wrote the dumps in this folder.

That release judged the pull request, `lead` approved `cart/total.py`, and the author widened the scope. Then GitHub
stopped answering, events piled up, and the server was killed. Among the queued jobs is one of every kind, and `lead`'s
approval of `docs/notes.md`. Finished jobs were deleted before the dumps were taken. Never edit them.
"""

from tests.app.running import FILES, INSIDE, OUTSIDE, SEARCH

REPOSITORY, INSTALLATION, COMMENT = 7_000_000_001, 7_000_000_002, 7_000_000_003


def shop(github):
    repo = github.repository("acme/shop", FILES, installed=False)
    repo.id = REPOSITORY
    repo.grant("lead")
    with github.webhooks.held() as unsent:
        github.install(repo).id = INSTALLATION
        unsent.clear()
    return repo


def pull(repo, body=SEARCH):
    files = INSIDE | OUTSIDE | {"docs/notes.md": "Notes\n", "cart/late.py": "LATE = 1\n"}
    return repo.open_pull(files, title="Rank accented queries", body=body, by="claude[bot]", branch="rank")
