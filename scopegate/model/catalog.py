"""Every built-in rule: its usual level, its heading in reports, and why it exists."""

from typing import NamedTuple

from scopegate.model.level import Level


class RuleInfo(NamedTuple):
    """What reports and `scopegate explain` say about a rule."""

    level: Level
    title: str
    reason: str
    remedy: str


CATALOG = {
    "forbidden-path": RuleInfo(
        Level.FORBID,
        "Forbidden paths changed",
        "The policy closes these paths to pull requests. Both ends of a rename count, in any letter case.",
        "Undo the change to this file, or ask an admin for an override.",
    ),
    "secret": RuleInfo(
        Level.FORBID,
        "Secrets added",
        "An environment file, private key or token stays in history once it is pushed.",
        "Remove it from every commit of the branch, and replace the credential.",
    ),
    "protected-path": RuleInfo(
        Level.REVIEW,
        "Protected paths changed",
        "The policy asks that a person sees every change to these paths.",
        "Ask for an approval, or undo the change to this file.",
    ),
    "out-of-scope": RuleInfo(
        Level.REVIEW,
        "Outside the scope",
        "The change reaches past the declared scope, its budget or the author's lane.",
        "Undo it or move it to its own pull request. If the task needs it, ask for an approval.",
    ),
    "scope-widened": RuleInfo(
        Level.REVIEW,
        "Scope widened",
        "An agent can edit its own pull request, so the first scope seen is pinned. Only a person can widen it.",
        "Ask a person to approve the wider scope, or undo the change to this file.",
    ),
    "scope-invalid": RuleInfo(
        Level.REVIEW,
        "Scope cannot be read",
        "A declaration that cannot be read would otherwise restrict nothing.",
        "Correct the declaration: one path pattern a line.",
    ),
    "scope-missing": RuleInfo(
        Level.OFF,
        "No scope declared",
        "A team can require each pull request to say what it may touch.",
        "Add a `scope` block to the linked issue or the pull request's description.",
    ),
    "stray-file": RuleInfo(
        Level.WARN,
        "No tie to the task",
        "The file has little to do with the task or the files that answer it. In auth or billing code, this blocks.",
        "Move it to its own pull request, or say in the title why it belongs.",
    ),
    "stray-edit": RuleInfo(
        Level.WARN,
        "An unasked edit in a needed file",
        "The task needs the file, but this definition has no tie to the task or to the other edits.",
        "Undo this edit and keep the rest of the file, or say in the title why it belongs.",
    ),
    "stray-lines": RuleInfo(
        Level.WARN,
        "Unasked lines beside the real edit",
        "The task needs the code around them, but these lines have no tie to it or to the other edits.",
        "Put these lines back as they were and keep the rest, or say in the title why they change.",
    ),
    "stray-addition": RuleInfo(
        Level.WARN,
        "Added unasked",
        "Nothing in the task calls for this new code, and nothing in the change uses it.",
        "Remove it or move it to its own pull request, or say in the title why it belongs.",
    ),
    "leftover-code": RuleInfo(
        Level.WARN,
        "Left in the code",
        "Breakpoints, debug output and code in comments served the work, and are no part of it.",
        "Remove these lines. If the output is meant to stay, write it with the project's logger.",
    ),
    "litter": RuleInfo(
        Level.WARN,
        "Left behind",
        "Scratch files, backups, logs, build output and an agent's notes served the work, and are no part of it.",
        "Remove it. If it is meant to stay, name it in the title or refer to it from the code or the docs.",
    ),
    "churn": RuleInfo(
        Level.WARN,
        "Changed for no reason",
        "Unasked formatting, and a lockfile or a generated file with no cause, bury the real edit and cause conflicts.",
        "Put the file back as it was, or say in the title why it changes.",
    ),
    "gate-config": RuleInfo(
        Level.REVIEW,
        "The gate's own settings changed",
        "A change to the policy, the gate's workflow or CODEOWNERS decides how later changes are judged.",
        "Ask for an approval, or undo the change to this file.",
    ),
    "agent-config": RuleInfo(
        Level.REVIEW,
        "Agent settings changed",
        "Permissions, hooks and MCP servers decide what an agent may do next. Unasked instructions only warn.",
        "Ask for an approval, or undo the change to this file.",
    ),
    "broken-import": RuleInfo(
        Level.REVIEW,
        "Imports broken",
        "An import inside the repository certainly no longer resolves.",
        "Update the importers, or keep the module or name where they expect it.",
    ),
    "broken-caller": RuleInfo(
        Level.REVIEW,
        "Callers broken",
        "A use of a removed, renamed or re-signed definition no longer fits it.",
        "Update each use, or keep the old name and parameters working.",
    ),
    "code-lost": RuleInfo(
        Level.REVIEW,
        "Code lost",
        "Code gives way to a placeholder or to conflict markers, a file stops parsing, or content vanishes unasked.",
        "Put back what was lost, or say in the title that it should go.",
    ),
    "change-undone": RuleInfo(
        Level.WARN,
        "Recent work undone",
        "A stale copy or a bad merge puts back what a recent commit replaced, and the diff does not say so.",
        "Bring that commit's edit back and keep your own, or say in the title that this reverts it.",
    ),
    "guard-removed": RuleInfo(
        Level.REVIEW,
        "Access checks removed",
        "An access check is removed or loosened while the code that it guarded stays. Moved checks are fine.",
        "Put the check back. If the access is meant to be wider, ask for an approval.",
    ),
    "risky-migration": RuleInfo(
        Level.REVIEW,
        "Data at risk",
        "Reverting the code does not bring back dropped data, and a database never runs an old migration again.",
        "Take this step out of the migration. If the data is meant to go, say so in the title or ask for an approval.",
    ),
    "test-removed": RuleInfo(
        Level.REVIEW,
        "Tests removed",
        "A test is gone while the code that it tested stays. Moved, renamed and merged tests are fine.",
        "Restore the test and make it pass, or ask for an approval.",
    ),
    "test-skipped": RuleInfo(
        Level.REVIEW,
        "Tests switched off",
        "An existing test no longer runs: skipped, commented out, left out by `.only`, or renamed out of discovery.",
        "Let the test run again and make it pass, or ask for an approval.",
    ),
    "assertion-weakened": RuleInfo(
        Level.REVIEW,
        "Assertions weakened",
        "A test still runs but checks less. Updated expectations are fine.",
        "Restore the assertion and make it pass, or ask for an approval.",
    ),
    "test-gamed": RuleInfo(
        Level.WARN,
        "Tests gamed",
        "A test passes though the code is no better: the code notices the test or returns what it expects, "
        "or a fix changes only the expected value or mocks the thing under test.",
        "Make the code give the right result for any input, whether or not a test runs it.",
    ),
    "check-weakened": RuleInfo(
        Level.REVIEW,
        "Checks weakened",
        "A threshold is lowered, tests are excluded, strictness is off, or a CI step is gone or may fail.",
        "Restore the check and make it pass, or ask for an approval.",
    ),
    "workflow-privilege": RuleInfo(
        Level.REVIEW,
        "Workflows gain privileges",
        "A workflow gains permissions, a secret or a more dangerous trigger.",
        "Undo it, or ask for an approval.",
    ),
    "not-scanned": RuleInfo(
        Level.REVIEW,
        "Could not be read",
        "The gate cannot vouch for what it could not read: a file that is not text or is too large, a settings file "
        "that is not valid, code that a grammar misreads, or a linked issue that is out of reach.",
        "Save the file as UTF-8 text, correct its syntax, or give the gate access to the issue. "
        "If nothing is wrong with it, ask a person to read it, and to approve it if it blocks.",
    ),
    "oversized": RuleInfo(
        Level.WARN,
        "Large change",
        "Review gets shallower as a change grows. What nobody reads line by line counts for little or nothing.",
        "Cut it into smaller pull requests; `scopegate split` proposes how.",
    ),
    "contract-change": RuleInfo(
        Level.WARN,
        "Contracts changed",
        "Programs outside the repository rely on its routes, schemas and published names, and no test runs them.",
        "Keep the old form beside the new one, or say in the description that this breaks its users.",
    ),
    "dependency-risk": RuleInfo(
        Level.WARN,
        "Risky dependencies",
        "A made-up package, a new host and an install script each let in code that nobody has read.",
        "Check that the package, the host or the script is the one meant, and that the task needs it.",
    ),
    "false-claim": RuleInfo(
        Level.WARN,
        "The description does not match",
        "Reviewers trust the description, and this one tells of work that the change does not hold.",
        "Commit the missing work, or correct the description.",
    ),
    "hub-change": RuleInfo(
        Level.WARN,
        "Hubs changed",
        "Many files import this one, so a small edit reaches far.",
        "Check that the importers still get what they expect.",
    ),
    "sensitive-area": RuleInfo(
        Level.WARN,
        "Sensitive areas",
        "Mistakes in auth, billing, migrations, infrastructure, CI and dependencies cost the most.",
        "Give this file a close read.",
    ),
    "blast-score": RuleInfo(
        Level.WARN,
        "High blast score",
        "The score measures how much there is to review. It is not a probability of failure.",
        "Plan a careful review, or cut the change down.",
    ),
    "collision": RuleInfo(
        Level.WARN,
        "Collides with other pull requests",
        "Two changes that each pass can still break when both are merged.",
        "Merge one first, then update and re-test the other.",
    ),
    "tests-missing": RuleInfo(
        Level.NOTE,
        "No tests changed",
        "Source files gained code, and no test did.",
        "Add or update a test, if behaviour changed.",
    ),
    "suppression": RuleInfo(
        Level.NOTE,
        "New suppressions",
        "A lint or type suppression hides a complaint instead of answering it. "
        "A new handler that drops every error of existing code hides a failure, and warns.",
        "Fix the complaint, or say in a comment why it is wrong.",
    ),
}
