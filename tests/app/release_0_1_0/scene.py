"""What GitHub showed when release 0.1.0 wrote the dumps in this folder.

That release judged both pull requests, and `lead` approved `cart/total.py` on the first. Then GitHub stopped answering,
events piled up, and the server was killed. The queue holds a job of every kind, and its command is `lead`'s approval of
`docs/notes.md`. Finished jobs were deleted before the dumps were taken. Never edit them.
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


def first_pull(repo):
    files = INSIDE | OUTSIDE | {"docs/notes.md": "Notes\n"}
    return repo.open_pull(files, title="Rank accented queries", body=SEARCH, by="claude[bot]", branch="rank")


def second_pull(repo, body=SEARCH):
    return repo.open_pull({"cart/late.py": "LATE = 1\n"}, body=body, by="claude[bot]", branch="late")
