"""The engine: gather the facts, run the checks, return the verdict."""

from contextlib import ExitStack
from functools import partial

from scopegate.code.changed import ParsedSides
from scopegate.codes import digest
from scopegate.errors import Cause, GateError
from scopegate.facts.change import locate
from scopegate.facts.merging import MergePreview
from scopegate.git import history
from scopegate.git.meanwhile import meanwhile
from scopegate.git.objects import Objects
from scopegate.git.recent import recent_edits
from scopegate.git.repository import Repository
from scopegate.model.change import Change
from scopegate.model.context import Context
from scopegate.model.facts import Facts
from scopegate.model.policy import Policy
from scopegate.model.request import Request
from scopegate.model.verdict import Failure, Verdict
from scopegate.policy.source import policy_after, policy_for


def evaluate(repository: Repository, request: Request) -> Verdict:
    """Judge a request. Whatever keeps the gate from evaluating comes back as a verdict of error."""
    policy = Policy()
    try:
        if not request.head:
            repository.use_scratch()
        with ExitStack() as waits:
            base_tip = waits.enter_context(meanwhile(partial(_base_tip, repository, request)))
            ends = waits.enter_context(meanwhile(lambda: locate(repository, request, base_tip())))
            objects = waits.enter_context(Objects(repository))
            if not (request.context.repository_url or request.exact):  # a restore point has no page to link to
                request = request._replace(context=request.context._replace(repository_url=repository.web_url))
            source = policy_for(objects, request, base_tip())
            preview = waits.enter_context(meanwhile(lambda: MergePreview(objects, ends())))
            sides = ParsedSides()
            waits.enter_context(meanwhile(lambda: sides.parse_ahead(preview().change.files)))
            recent = waits.enter_context(meanwhile(lambda: recent_edits(repository, preview().change, request.history)))
            # Importing the rest of the engine takes about as long as git does, so the two overlap.
            from scopegate.facts.first_run import warm_up
            from scopegate.facts.gather import gather
            from scopegate.judge import judge
            from scopegate.policy.load import PolicyError, load_policy, load_sound_layers

            warm_up(objects, lambda: preview().change, source)
            try:
                policy = load_policy(source)
            except PolicyError:
                change, sound = preview().change, load_sound_layers(source)
                if request.policy or not _changes_only(change, sound):
                    raise
                # A change that mends a broken policy is judged by what is sound. Otherwise nothing could ever merge.
                load_policy(policy_after(objects, source, change.head))
                policy = sound
            facts = gather(objects, request, preview().change, policy, sides, recent)
            verdict = preview().in_real_commits(judge(facts))
            # A command acts on the work tree, which may hold edits that a patch or the index does not.
            return verdict.without_commands() if request.patch is not None or request.staged else verdict
    except GateError as error:
        return failed(str(error), request.context, policy, request.head or "", error.cause)


def failed(
    message: str, context: Context, policy: Policy | None = None, head: str = "", cause: Cause = Cause.OTHER
) -> Verdict:
    """Make the verdict for what the gate cannot evaluate. An override holds for one head: nobody has seen the next."""
    code = digest("error", head)
    override = next((approval for approval in context.approvals if approval.code == code and approval.override), None)
    facts = Facts(Change("", head, None, ()), policy or Policy(), context)
    return Verdict(facts, failure=Failure(message, code, override, cause))


def _base_tip(repository: Repository, request: Request) -> str:
    ref = request.base or history.default_base(repository)
    return history.resolve(repository, ref, "object" if request.exact else "commit")


def _changes_only(change: Change, policy: Policy) -> bool:
    return bool(change.files) and all(policy.is_set_by(path) for file in change.files for path in file.paths)
