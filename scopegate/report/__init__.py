"""One renderer per format, all from the same Verdict. Each is a module with `render(verdict)`."""

from importlib import import_module

from scopegate.model.credentials.masking import mask
from scopegate.model.verdict import Verdict

FORMATS = ("text", "json", "markdown", "sarif", "html")


def render(verdict: Verdict, format: str) -> str:
    """Render a verdict, with every credential masked. Only the format that is asked for is imported."""
    return mask(import_module(f"{__name__}.{format}").render(verdict))
