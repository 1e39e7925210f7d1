"""The report as one self-contained page: no script, and nothing fetched."""

from scopegate.model.verdict import Verdict
from scopegate.report.html.evidence import evidence_page_of


def render(verdict: Verdict) -> str:
    from scopegate.report.html.pages import page  # the App's workers want the evidence without Jinja

    return page("evidence.html", evidence=evidence_page_of(verdict))
