"""How fast the real App answers each page with 100,000 verdicts and 1,000 repositories, on each database."""

import statistics
import time
from collections import Counter, defaultdict
from copy import copy
from itertools import cycle

import httpx
from sqlalchemy import insert, text

from benchmarks.harness import Row
from demo import history
from demo.dashboard import serving
from scopegate.record.pull import WEEK, week_of
from scopegate_app.ledger import lines, tables, writer
from scopegate_app.ledger.signing_key import signing_key
from tests.standin import GitHub
from tests.standin.postgres import Postgres
from tests.standin.records import new_id

VERDICTS, REPOSITORIES, WEEKS, OPEN, ROUNDS, TARGET_MS = 100_000, 1_000, 26, 300, 21, 200


def rows():
    yield from _measure("SQLite", None)
    with Postgres() as server:
        yield from _measure("PostgreSQL", server.new_database())


def _measure(name, url):
    with GitHub() as github, serving(github, url) as (app, repo, ledger):
        github.browser_user = "lead"
        histories = [list(history.entries(repo, story, 1)) for story in history.stories(60)]
        _fill(ledger, signing_key(app.settings["SCOPEGATE_RECEIPT_KEY_FILE"]), repo, histories)
        evidence = _open_pulls(ledger, repo, histories)
        pages = {
            "inbox": "/",
            "inbox, filtered": "/?mine=1&agent=claude",
            "inbox as JSON": "/inbox.json",
            "repositories": "/repos",
            "dashboard, 12 weeks": f"/repos/{repo.full_name}",
            f"dashboard, {WEEKS} weeks": f"/repos/{repo.full_name}?weeks={WEEKS}",
            "evidence": evidence,
            "receipt": f"{evidence}/receipt",
        }
        with httpx.Client(base_url=app.url, trust_env=False) as client:
            client.get("/login", follow_redirects=True).raise_for_status()
            for page, path in pages.items():
                times = [client.get(path).raise_for_status().elapsed.total_seconds() * 1000 for _ in range(ROUNDS)]
                measured = f"{statistics.median(times):.0f} ms (slowest {max(times):.0f})"
                yield Row(f"{name}: {page}", measured, f"{TARGET_MS} ms", statistics.median(times) < TARGET_MS)


def _fill(ledger, key, repo, histories):
    """Real verdicts, repeated under new numbers. The rows are the ledger's own, but are written in bulk."""
    start, count, tallies = week_of(time.time()) - (WEEKS - 1) * WEEK, 0, defaultdict(Counter)
    batch = defaultdict(list)
    with ledger.engine.begin() as connection:
        for entries in cycle(histories):
            number, at, pull = repo.next_number(), start + (time.time() - start) * count / VERDICTS, None
            for entry in entries:
                row = lines.verdict_row(lines.Occasion(repo.id, repo.full_name, number, at), entry["statement"], key)
                batch[tables.ledger].append(row)
                batch[tables.evidence_pages].append({"id": row["id"], "at": at, "content": writer.pack_evidence(entry)})
                pull = writer.record_after(pull, entry, at)
            latest = {"repository_id": repo.id, "number": number, "state": "merged", "verdict_id": row["id"]}
            batch[tables.latest_verdicts].append(
                latest | {"standing": writer.json_of(entry["standing"]), "course": writer.json_of(pull)}
            )
            tallies[pull.week].update(pull._replace(merged=True).tally())
            count += len(entries)
            if count >= VERDICTS or len(batch[tables.ledger]) > 2000:
                for table in list(batch):
                    connection.execute(insert(table), batch.pop(table))
            if count >= VERDICTS:
                break
        for week, tally in tallies.items():
            writer.add_tallies(connection, repo.id, week, tally)
        if connection.dialect.name == "postgresql":
            connection.execute(text("ANALYZE"))  # as autovacuum would have by then


def _open_pulls(ledger, repo, histories):
    waiting = cycle(entries[0] for entries in histories if entries[0]["waits"])
    for _ in range(OPEN):
        entry = next(waiting)
        entry["statement"]["predicate"]["context"]["number"] = repo.next_number()
        path = ledger.record(repo.id, repo.full_name, entry)
    for number in range(1, REPOSITORIES):  # each has one that waits. The pages read nothing of their git
        other = copy(repo)
        other.id, other.name = new_id(), f"service-{number}"
        repo.installation.repositories.append(other)
        ledger.record(other.id, other.full_name, next(waiting))
    return path
