"""The engine: gather the facts, run the checks, return the verdict."""

from scopegate import gather
from scopegate.errors import GateError
from scopegate.git import history
from scopegate.git.meanwhile import meanwhile
from scopegate.git.objects import Objects
from scopegate.git.repository import Repository
from scopegate.judge import failed, judge
from scopegate.model.facts import Facts
from scopegate.model.policy import POLICY_PATHS, Policy, PolicySource
from scopegate.model.request import Request
from scopegate.model.verdict import Verdict
from scopegate.policy.load import PolicyError, load_policy
from scopegate.policy.source import policy_at, policy_for


def evaluate(repository: Repository, request: Request) -> Verdict:
    """Whatever keeps the gate from evaluating comes back as a verdict of error."""
    context = request.context
    with meanwhile(lambda: _base_tip(repository, request)) as base_tip:
        if not (context.repository_url or request.exact):  # a restore point has no page to link to
            context = context._replace(repository_url=repository.web_url)
    request = request._replace(context=context)
    policy = Policy()
    try:
        if not request.head:
            repository.use_scratch()
        with Objects(repository) as objects:
            with meanwhile(lambda: gather.locate(repository, request, base_tip())) as span:
                source = policy_for(objects, request, base_tip())
            gather.warm_up(objects, span, source)
            try:
                policy = load_policy(source)
            except PolicyError:
                if request.policy or not (facts := _facts_of_repair(objects, request, span(), source)):
                    raise
                return judge(facts)
            return judge(_facts(objects, request, span(), policy))
    except GateError as error:
        return failed(str(error), context, policy, request.head or "")


def _base_tip(repository: Repository, request: Request) -> str:
    ref = request.base or history.default_base(repository)
    return history.resolve(repository, ref, "object" if request.exact else "commit")


def _facts(objects: Objects, request: Request, span: gather.Span, policy: Policy) -> Facts:
    facts = gather.gather(objects, request, gather.read_change(objects, span), policy)
    return facts._replace(author=request.author or facts.author)


def _facts_of_repair(objects: Objects, request: Request, span: gather.Span, broken: PolicySource) -> Facts | None:
    """A change that only mends a broken policy is judged by the defaults. Otherwise nothing could ever merge."""
    facts = _facts(objects, request, span, Policy(broken))
    paths = {path.lower() for file in facts.change.files for path in file.paths}
    if not paths or not paths.issubset(POLICY_PATHS):
        return None
    load_policy(policy_at(objects, facts.change.head) or PolicySource())
    return facts
