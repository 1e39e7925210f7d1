"""guard-removed: an access check is removed or loosened while the code that it guarded stays.

This module only tells which files may be concerned, so that other changes load nothing more.
"""

from collections.abc import Iterable, Iterator

from scopegate.code.routes import is_served, may_hold_routes
from scopegate.languages import language_of
from scopegate.languages.language import Grammar
from scopegate.languages.queries import query_text
from scopegate.model.change import FileChange
from scopegate.model.facts import Facts
from scopegate.model.finding import Finding
from scopegate.model.policy import Known

# Parts of words, in lower case. Each guard and exemption in known.toml has one, as a test shows.
DENIAL_CUES = ("401", "403", "forbid", "denied", "unauth", "permission", "not allowed")
# Any edit to a line with one of these may loosen a check.
GUARD_CUES = (
    *DENIAL_CUES,
    *("auth", "admin", "staff", "superuser", "role", "policy", "csrf", "xsrf", "forgery", "jwt", "login", "_perm"),
    *("can(", "can?", "'can:", '"can:', "gate::", "ability:", "secured", "methodsecurity", "granted"),
    *("passes_test", "passestest", "procedure", "denyall", "abort_", "before_action"),
)
# These are common, so they count only when a file is left with fewer of them.
WEAK_CUES = (
    *("user", "own", "team", "tenant", "organi", "org_", "orgid", "account", "member", "workspace", "company"),
    *("author", "creator", "created_by", "createdby", "visib", "access", "privileg", "elevat", "logged", "signed"),
    *("sign_in", "signin", "session", "token", "apikey", "api_key", "verif", "signature", "hmac", "digest"),
    *("timingsafe", "constanttime", "hash_equals", "protect", "guard", "middleware"),
    *("constructevent", "construct_event", "current.", "current_"),
)
EXEMPTION_CUES = (
    *("anonymous", "exempt", "allowany", "orreadonly", "permitall", "not_required", "skip_", "skipauth", "noauth"),
    *("withoutmiddleware", "withoutglobalscope", "without_tenant", "unauthenticated", "ignorequeryfilters", "forgery"),
    *("csrf", "@public", "publicprocedure", "_classes", "filter_backends", "verify_signature"),
)
_SQL_CUES = ("level security", "policy", "bypassrls")


def check(facts: Facts) -> Iterator[Finding]:
    files = [file for file in facts.change.files if file.is_handwritten and language_of(file.path).role == "program"]
    served = [file for file in files if is_served(file.path)]
    suspects = [
        file for file in served if file.old and _may_lose_guards(file, facts.policy.known) and has_flow(file.path)
    ]
    tests = [file for file in files if served and not is_served(file.path) and has_cue(_removed(file), DENIAL_CUES)]
    # A deleted file matters only if its code went somewhere.
    if tests or any(file.new for file in suspects) or (suspects and any(file.added for file in served)):
        from scopegate.checks.guards.findings import findings_of

        yield from findings_of(facts, suspects, tests)
    if with_policies := [file for file in served if _may_hold_row_security(file)]:
        from scopegate.checks.guards.row_security import check_row_security

        yield from check_row_security(facts, with_policies)


def has_cue(text: str, cues: Iterable[str]) -> bool:
    text = text.lower().replace("authori", "auth").replace("author", "creator")  # an author is no `auth`
    return any(cue.lower() in text for cue in cues)


def may_gain_guards(file: FileChange, known: Known) -> bool:
    return has_cue(_added(file), (*GUARD_CUES, *WEAK_CUES, *known.guards, *known.owner_keys))


def comes_to_speak_of_auth(file: FileChange) -> bool:
    return has_cue(_added(file), ["auth"]) and not has_cue(_removed(file), ["auth"])


def _may_lose_guards(file: FileChange, known: Known) -> bool:
    removed, added = _removed(file).lower(), _added(file).lower()
    cues = (*GUARD_CUES, *known.guards)
    if has_cue(removed, (*cues, *known.owner_keys)) or has_cue(added, (*EXEMPTION_CUES, *known.exemptions)):
        return True
    if any(removed.count(cue) > added.count(cue) for cue in WEAK_CUES):
        return True
    # An edit may also defeat a guard whose own line stays: by its condition, its reach, or an early return.
    if "return true" in added or (removed and may_hold_routes(file.old)):
        return has_cue(file.before, cues)
    return bool(removed) and has_cue(_lines_around(file), (*DENIAL_CUES, "before_action"))


def has_flow(path: str) -> bool:
    """Tell whether the branches of a file's language can be read."""
    syntax = language_of(path).syntax
    return isinstance(syntax, Grammar) and bool(query_text(syntax, "flow"))


def _may_hold_row_security(file: FileChange) -> bool:
    is_sql = language_of(file.path).name == "SQL"
    text = (file.before + file.after if is_sql else _added(file)).lower()
    return any(cue in text for cue in _SQL_CUES) and (is_sql or "alter " in text or "drop policy" in text)


def _removed(file: FileChange) -> str:
    return "\n".join(line for hunk in file.hunks for line in hunk.removed)


def _added(file: FileChange) -> str:
    return "\n".join(line for hunk in file.hunks for line in hunk.added)


def _lines_around(file: FileChange) -> str:
    """The two lines before each removal, and the three after it."""
    lines = file.before.split("\n")
    removals = (hunk for hunk in file.hunks if hunk.removed)
    spans = ((max(hunk.old_start - 3, 0), hunk.old_start + len(hunk.removed) + 2) for hunk in removals)
    return "\n".join(line for start, end in spans for line in lines[start:end])
