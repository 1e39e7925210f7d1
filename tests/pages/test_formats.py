"""What version 1 wrote must stay readable. Never regenerate the files in v1/."""

import json
from pathlib import Path

from pydantic import TypeAdapter

from scopegate.record.pull import PullHistory
from scopegate.report.html.pages import page
from scopegate.report.html.views import EvidencePage

V1 = Path(__file__).with_name("v1")


def test_a_receipt(repo):
    done = repo.run("verify", V1 / "receipt.json", "--key", V1 / "keys.pem", "--repo", ".")
    assert "The signature holds" in done.stdout
    assert "git fetch origin pull/7/head" in done.stderr  # it was read as far as its commits


def test_stored_evidence_and_a_pull_request_s_course():
    stored = json.loads((V1 / "stored.json").read_text())
    html = page("evidence.html", evidence=TypeAdapter(EvidencePage).validate_python(stored["dossier"]))
    assert all(words in html for words in ("billing/invoice.py", "Blast score", "The change reaches"))
    assert (
        TypeAdapter(PullHistory).validate_python(stored["course"]).tally()["rule", "forbidden-path", "forbid", "open"]
        == 1
    )
