"""A backtest as plain text."""

from collections.abc import Iterator, Sequence

from scopegate.model.backtest import Backtest, Replay, Tally
from scopegate.model.wording import counted, named
from scopegate.report.summary import printable, shortened

MOST_EXAMPLES = 3
_OUTCOMES = {"blocked": "stopped", "warn": "warned", "pass": "clean", "error": "not evaluated"}


def render(backtest: Backtest) -> str:
    sections = (_totals, _rules, _agents, _examples, _errors, advice)
    paragraphs = ["\n".join(printable(line.rstrip()) for line in section(backtest)) for section in sections]
    return "\n\n".join(filter(None, paragraphs))


def _totals(backtest: Backtest) -> Iterator[str]:
    pulls, policy = backtest.pulls, backtest.policy or "the default policy"
    period = f"{pulls[-1].date} to {pulls[0].date}"
    yield f"{counted(len(pulls), 'pull request')} on {backtest.branch}, {period}, under {policy}"
    yield ""
    for outcome, label in _OUTCOMES.items():
        if (having := backtest.having(outcome)) or outcome != "error":
            yield f"  {label:14}{_share(having, len(pulls))}"


def _rules(backtest: Backtest) -> Iterator[str]:
    if tallies := backtest.by_rule:
        width = max(20, *(len(tally.name) for tally in tallies))
        yield f"{'By rule':{width + 2}}{'stopped':>14}{'warned':>14}"
        yield from (f"  {tally.name:{width}}{_shares(tally)}" for tally in tallies)


def _agents(backtest: Backtest) -> Iterator[str]:
    yield f"{'By agent':16}{'all':>6}{'stopped':>14}{'warned':>14}"
    yield from (f"  {tally.name:14}{tally.total:>6,}{_shares(tally)}" for tally in backtest.by_agent)


def _examples(backtest: Backtest) -> Iterator[str]:
    for tally in backtest.by_rule:
        if tally.stopped:
            yield f"Stopped by {tally.name}"
        for pull in tally.stopped[:MOST_EXAMPLES]:
            finding = next(finding for finding in pull.findings if finding.rule == tally.name)
            yield f"  {pull.name}  {shortened(pull.title, 90)}"
            yield f"      {': '.join(filter(None, (finding.path, finding.message)))}"
        if len(tally.stopped) > MOST_EXAMPLES:
            yield f"  and {len(tally.stopped) - MOST_EXAMPLES:,} more; --format json lists them all"


def _errors(backtest: Backtest) -> Iterator[str]:
    if errors := backtest.having("error"):
        yield "Not evaluated, which fails the check"
        yield from (f"  {pull.name}  {pull.error}" for pull in errors[:MOST_EXAMPLES])
        if len(errors) > MOST_EXAMPLES:
            yield f"  and {len(errors) - MOST_EXAMPLES:,} more; --format json lists them all"


def advice(backtest: Backtest) -> Iterator[str]:
    """Say what the backtest shows to be wrong with the policy."""
    for tally in backtest.noisy:
        if tally.stops_often:
            verb, pulls, milder = "stops", tally.stopped, "warn"
        else:
            verb, pulls, milder = "warns of", tally.warned, "note"
        yield (
            f"Noisy: {tally.name} {verb} {len(pulls) / tally.total:.0%} of merged work. "
            f"If that is not meant, narrow it or set `levels: {{{tally.name}: {milder}}}`."
        )
    for key, pattern in backtest.unmatched:
        yield f"Matches no file: `{pattern.text}` in {key}" + (f" (line {pattern.line})." if pattern.line else ".")
    if backtest.silent:
        yield f"Never fired: {named(backtest.silent, 10)}. `scopegate rules test` runs a rule's examples."


def _shares(tally: Tally) -> str:
    return _share(tally.stopped, tally.total) + _share(tally.warned, tally.total)


def _share(pulls: Sequence[Replay], total: int) -> str:
    return f"{len(pulls):>7,}{len(pulls) / total:>7.1%}" if pulls else f"{0:>7}{'':7}"
