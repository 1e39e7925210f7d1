"""The report as one self-contained page: no script, and nothing fetched."""

from scopegate.model.verdict import Verdict
from scopegate.report.html.evidence import dossier_of


def render(verdict: Verdict) -> str:
    from scopegate.report.html.pages import page  # the App's workers want the dossier without Jinja

    return page("evidence.html", dossier=dossier_of(verdict))
