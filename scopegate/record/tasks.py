"""The kind of task that a pull request was given. Only its ask counts, so drift cannot move it to another kind."""

from scopegate.model.context import Context
from scopegate.model.words import listed_stems, stem, words_of

TASKS = ("docs", "tests", "dependencies", "source", "sensitive")

# A title that opens with one of these words is of that kind, as in `docs: explain scopes` or "Test the cart".
_OPENINGS = {
    "docs": "doc docs document documentation readme typo",
    "tests": "test spec cover coverage deflake",
    "dependencies": "bump upgrade deps dependency dependencies lockfile",
}
_SENSITIVE = (
    "auth authentication authorization authorisation oauth sso login password permission security billing payment "
    "invoice refund migration terraform deploy deployment infrastructure ci workflow"
)
_LIGHT_WORDS = "add update fix improve write chore build the a an more some missing flaky unit integration"
_UPDATERS = ("dependabot[bot]", "renovate[bot]")


def task_of(context: Context) -> str:
    """Sort an ask, which is the linked issue's title or else the pull request's own, into one of the `TASKS`."""
    if context.author and context.author.login.lower() in _UPDATERS:
        return "dependencies"
    ask = next((issue.title for issue in context.issues if issue.title), context.title)
    words = [stem(word) for word in words_of(ask)]
    opening = next((word for word in words if word not in listed_stems(_LIGHT_WORDS)), "")
    for task, openings in _OPENINGS.items():
        if opening in listed_stems(openings):
            return task
    return "source" if listed_stems(_SENSITIVE).isdisjoint(words) else "sensitive"
