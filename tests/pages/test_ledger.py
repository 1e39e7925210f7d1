"""The ledger and its tallies, on both databases."""

import json
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import ANY

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from scopegate.checks.collision import touches_of
from scopegate.errors import GateError
from scopegate.gate import failed
from scopegate.github.authority import Authority
from scopegate.github.decisions import EVERYTHING, Decision
from scopegate.github.required import NamedPeople
from scopegate.model.context import Allowance, Approval, Context, OtherPull, PinnedFiles
from scopegate.receipt import envelope
from scopegate.record.figures import figures_of
from scopegate.record.pull import WEEK, week_of
from scopegate_app.ledger import tables
from scopegate_app.ledger.entry import entry_of
from scopegate_app.ledger.history import history_of
from scopegate_app.ledger.reader import LedgerReader, exported, published_keys
from scopegate_app.ledger.tables import metadata
from scopegate_app.ledger.writer import Ledger, add_tallies, erase_ledger, json_of
from scopegate_app.store.database import connect
from scopegate_app.store.migrate import migrate
from scopegate_app.store.records import StoredDecision
from tests.repo import POLICY, scope

SHOP = 5_000_000_000  # ids have outgrown 32 bits
NARROW = scope("src/**")


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.rig)])
def ledger(request, tmp_path):
    url = f"sqlite:///{tmp_path}/db" if request.param == "sqlite" else request.getfixturevalue("postgres_url")
    migrate(engine := connect(url))
    yield Ledger(engine, tmp_path / "key.pem")
    engine.dispose()


def enter(ledger, verdict, repository=SHOP, **options):
    return ledger.record(repository, "example/shop", entry_of(verdict), **options).rpartition("/")[2]


def read(ledger, question, repository=SHOP):
    with ledger.engine.connect() as connection:
        return question(LedgerReader(connection, repository))


def figures(ledger):
    return figures_of(*read(ledger, lambda reader: reader.tallies([week_of(time.time()) + n * WEEK for n in (-1, 0)])))


def lines(ledger):
    return [json.loads(line) for line in exported(ledger.engine)]


def test_the_migration_makes_the_tables_that_the_code_expects(ledger):
    with ledger.engine.connect() as connection:
        drift = compare_metadata(MigrationContext.configure(connection), metadata)
    assert [change for change in drift if change[0] not in ("remove_table", "remove_index")] == []


def test_each_verdict_and_consent_is_entered_once(ledger, repo):
    repo.base({POLICY: "forbidden: [b.txt]"}).change({"a.txt": "a", "b.txt": "b", "\udcff\n": "c"})
    blocked = repo.check(number=1, body=NARROW)
    code = {(finding.rule, finding.path): finding.code for finding in blocked.findings}
    approval = Approval(code["out-of-scope", "a.txt"], "lead")
    override = Approval(code["forbidden-path", "b.txt"], "admin", True, "An outage\0")
    assert enter(ledger, blocked) == enter(ledger, blocked)
    enter(ledger, repo.check(number=1, body=NARROW, approvals=(approval,)))
    enter(ledger, repo.check(number=1, body=NARROW, approvals=(approval, override), allowances=(Allowance("*", "x"),)))
    assert [(line["version"], line["kind"], line.get("path"), line.get("verdict")) for line in lines(ledger)] == [
        (1, "verdict", None, "blocked"),
        (1, "approval", "a.txt", None),
        (1, "verdict", None, "blocked"),
        (1, "override", "b.txt", None),
        (1, "allowance", None, None),
        (1, "verdict", None, "pass"),
    ]


@pytest.mark.parametrize("change", ["UPDATE ledger SET line = ''", "DELETE FROM ledger"])
def test_the_database_refuses_to_change_an_entry(ledger, repo, change):
    enter(ledger, repo.check(number=1))
    with pytest.raises(DBAPIError, match="append-only"), ledger.engine.begin() as connection:
        connection.execute(text(change))


def test_the_figures_follow_a_pull_request_through_closing_and_reopening(ledger, repo):
    blocked = repo.change({"a.txt": "a"}).check(number=1, body=NARROW)
    enter(ledger, blocked, at=(since := time.time() - 60))
    enter(ledger, blocked := repo.change({"a.txt": "b"}).check(number=1, body=NARROW))
    assert [(pull.number, pull.waiting_since) for pull in read(ledger, LedgerReader.waiting)] == [(1, since)]
    ledger.close(SHOP, 1, merged=False)
    assert (figures(ledger).rules[0].heeded, len(read(ledger, LedgerReader.waiting))) == ((1, 1), 0)
    enter(ledger, blocked)
    assert (figures(ledger).rules[0].heeded, len(read(ledger, LedgerReader.waiting))) == ((0, 0), 1)
    enter(ledger, repo.change({"a.txt": None, "src/a.txt": "a"}).check(number=1, body=NARROW))
    for _ in range(2):
        ledger.close(SHOP, 1, merged=True)
    enter(ledger, blocked)  # a late evaluation does not undo a merge
    assert figures(ledger).overall.total == (1, (0, 1), (1, 1), (0, 1))
    assert read(ledger, LedgerReader.waiting) == []


def test_errors_wait_but_neither_they_nor_merge_groups_are_pushes(ledger, repo):
    enter(ledger, repo.change({"a.txt": "a"}).check(number=2), merge_group=True)
    enter(ledger, repo.base({POLICY: "mode: ["}).check(number=1))
    assert figures(ledger).overall.total.pulls == 0
    assert [pull.number for pull in read(ledger, LedgerReader.waiting)] == [1]
    assert read(ledger, lambda reader: reader.failures(0))[0] == 1


def test_an_overridden_error_counts_as_a_pull_request_that_needed_approval(ledger, repo):
    error = repo.base({POLICY: "mode: ["}).change({"a.txt": "a"}).check(number=1)
    enter(ledger, error)
    enter(ledger, repo.check(number=1, approvals=(Approval(error.failure.code, "admin", True, "An outage"),)))
    assert figures(ledger).overall.total == (1, (0, 1), (0, 1), (1, 1))
    assert [(act.verb, act.what, act.why) for act in history(ledger)][1] == ("Overridden", "`the error`", "An outage")


def test_figures_that_an_earlier_release_counted_are_rebuilt_from_the_ledger(ledger, repo):
    enter(ledger, repo.change({"a.txt": "a"}).check(number=1, body=NARROW, title="Document the cart"))
    enter(ledger, repo.check(number=1, title="Anything"))
    error = repo.base({POLICY: "mode: ["}).check(number=2)
    enter(ledger, repo.check(number=2, approvals=(Approval(error.failure.code, "admin", True, "An outage"),)))
    right = figures(ledger)
    with ledger.engine.begin() as connection:  # as 0.1.0 had them: the last verdict counts, and no error does
        pull = read(ledger, LedgerReader.track_records)[1]
        pull = pull._replace(pushes=((pull.latest.head, True),), latest=pull.latest._replace(task="source"))
        connection.execute(tables.tallies.delete())
        add_tallies(connection, SHOP, pull.week, pull.tally())
        connection.execute(tables.latest_verdicts.update().values(course=None, needs_recount=True))
        connection.execute(tables.latest_verdicts.update().filter_by(number=1).values(course=json_of(pull)))
    assert figures(ledger).overall.total.first == (1, 1)
    for _ in range(2):
        ledger.recount()
        assert (figures(ledger), right.overall.total.first) == (right, (0, 2))


def history(ledger, decisions=()):
    return history_of(read(ledger, lambda reader: reader.verdicts(1)), decisions)


def decided(year, login, **effects):
    return StoredDecision(f"comment:{year}", login, "main", Decision(f"{year}-01-01T00:00:00Z", **effects))


def test_the_history_has_one_row_for_each_act_and_says_what_no_longer_stands(ledger, repo):
    enter(ledger, blocked := repo.change({f"{n}.txt": "a" for n in range(32)}).check(number=1, body=NARROW))
    approvals = tuple(Approval(finding.code, "lead") for finding in blocked.blocking)
    enter(ledger, repo.check(number=1, body=NARROW, approvals=approvals))
    enter(ledger, repo.change({"0.txt": "b"}).check(number=1, body=NARROW, approvals=approvals))
    kept = tuple(each for each in approvals if each.code != blocked.blocking[1].code)
    enter(ledger, repo.check(number=1, body=NARROW, approvals=kept))
    enter(ledger, failed("GitHub is away.", Context(number=1), head="a" * 40))
    given = [decided(2020, "lead", approvals=approvals), decided(2021, "admin", withdrawn=(blocked.blocking[1].code,))]
    assert [(act.verb, act.by, len(act.subjects), act.why, act.fate) for act in history(ledger, given)][::-1] == [
        ("Blocked", "", 0, "`out-of-scope` (32)", ""),
        ("Approved", "lead", 32, "", "1 of 32 lapsed and 1 of 32 revoked"),
        (ANY, "", 0, "", ""),
        ("Blocked", "", 0, "`out-of-scope`", ""),
        ("Revoked", "admin", 1, "", ""),
        ("Blocked", "", 0, "`out-of-scope` (2)", ""),
        ("Error", "", 0, "GitHub is away.", ""),
    ]


@pytest.mark.parametrize(("year", "act"), [(2022, ("Revoked", "admin")), (2999, ("Withdrawn", ""))])
def test_a_revocation_explains_only_a_loss_between_the_grant_and_the_verdict(ledger, repo, year, act):
    [finding] = repo.change({"a.txt": "a"}).check(number=1, body=NARROW).blocking
    approvals = (Approval(finding.code, "lead"),)
    enter(ledger, repo.check(number=1, body=NARROW, approvals=approvals))
    enter(ledger, repo.check(number=1, body=NARROW))
    given = [
        decided(2020, "bystander", withdrawn=(EVERYTHING,)),
        decided(2021, "lead", approvals=approvals),
        decided(year, "admin", withdrawn=(EVERYTHING,)),
    ]
    assert [(each.verb, each.by) for each in history(ledger, given)][1] == act


@pytest.mark.parametrize(("head", "is_kept", "fate"), [("a" * 40, False, "revoked"), ("b" * 40, True, "lapsed")])
def test_the_override_of_an_error_does_not_stand_for_ever(ledger, head, is_kept, fate):
    context = Context(number=1, base_branch="main")
    override = Approval(failed("Too large.", context, head="a" * 40).failure.code, "admin", True, "An outage")
    overridden = context._replace(approvals=(override,))
    enter(ledger, failed("Too large.", overridden, head="a" * 40))
    enter(ledger, failed("Too large.", overridden if is_kept else context, head=head))
    assert [act.fate for act in history(ledger) if act.verb == "Overridden"] == [fate]


def test_a_pin_and_an_approval_are_entered_once_whatever_becomes_of_them(ledger, repo):
    repo.change({"a.txt": "a"})
    pin, approval = PinnedFiles(("a.txt",), "lead", head=repo.sha()), Approval("0" * 16, "ana")
    enter(ledger, repo.check(number=1, pinned_files=(pin,), approvals=(approval,)))
    later = {"pinned_files": (pin._replace(revoked=True),), "approvals": (approval._replace(teams=("acme/data",)),)}
    enter(ledger, repo.check(number=1, **later))
    assert sorted(line["kind"] for line in lines(ledger)) == ["approval", "pin", "verdict", "verdict"]
    acts = history(ledger, [decided(2001, "lead", pin=pin), decided(2002, "dev", withdrawn=(EVERYTHING,))])
    on_the_pin = [(act.verb, act.by) for act in acts if act.what == f"`{pin.head[:7]}`"]
    assert on_the_pin == [("Revoked", "dev"), ("Scope pinned", "lead")]


def test_a_verdict_is_entered_though_its_code_owners_cannot_be_fetched(repo):
    def codeowners():
        raise GateError("Cannot fetch.")

    verdict = repo.base({POLICY: "approvals: {who: [codeowners]}"}).change({"a.txt": "a"}).check(body=NARROW)
    assert entry_of(verdict, Authority(None, verdict, NamedPeople(None, verdict, codeowners), buttons=True))["waits"]


def test_a_policy_in_utf_16_is_not_taken_for_none(ledger, repo):
    enter(ledger, repo.base({POLICY: "protected: [a.txt]\r\n".encode("utf-16")}).change({"a.txt": "a"}).check(number=1))
    assert read(ledger, LedgerReader.policy) == ("protected: [a.txt]\n", POLICY)


def test_a_collision_shows_while_both_are_open(ledger, repo):
    first = repo.base({"a.txt": "a\n"}).change({"a.txt": "b\n"}).check(number=1)
    others = (OtherPull(1, touches=touches_of(first.facts)), OtherPull(9, "Unrelated"))
    enter(ledger, first)
    enter(ledger, second := repo.change({"a.txt": "c\n"}).check(number=2, others=others))
    assert [(one.number, other.number) for one, other in read(ledger, LedgerReader.collisions)] == [(1, 2)]
    assert "Unrelated" not in json.dumps(entry_of(second))
    ledger.close(SHOP, 1, merged=True)
    assert read(ledger, LedgerReader.collisions) == []


def test_writers_at_once_lose_no_count(ledger, repo):
    verdicts = [repo.check(number=1 + n % 6, title=str(n)) for n in range(18)]
    with ThreadPoolExecutor(6) as threads:
        list(threads.map(lambda verdict: enter(ledger, verdict), verdicts))
    assert (figures(ledger).overall.total.pulls, len(lines(ledger))) == (6, 18)


def test_old_evidence_goes_unless_it_is_current_and_receipts_stay(ledger, repo):
    ids = [enter(ledger, repo.check(number=1, title=title), at=1000) for title in "ab"]
    ledger.prune()

    assert read(ledger, lambda reader: [bool(reader.evidence(reader.line(id))) for id in ids]) == [False, True]


def test_erasing_a_repository_leaves_the_others(ledger, repo):
    enter(ledger, repo.check(number=1), repository=7)

    def sizes():
        with ledger.engine.connect() as connection:
            return [len(connection.execute(table.select()).all()) for table in metadata.sorted_tables]

    before = sizes()
    enter(ledger, repo.check(number=1))
    with ledger.engine.begin() as connection:
        erase_ledger(connection, SHOP)
    assert (sizes(), [line["repository_id"] for line in lines(ledger)]) == (before, [7])


def test_one_repository_s_reader_cannot_see_another_s(ledger, repo):
    id = enter(ledger, repo.check(number=1))
    assert read(ledger, lambda reader: (reader.line(id), reader.verdicts(1)), repository=7) == (None, [])


def test_receipts_outlive_a_rotation_of_the_key(ledger, repo, tmp_path):
    enter(ledger, repo.check(number=1))
    enter(Ledger(ledger.engine, tmp_path / "new.pem"), repo.check(number=2))
    with ledger.engine.connect() as connection:
        keys = envelope.read_keys(published_keys(connection))
    assert {envelope.opened(json.dumps(line["receipt"]).encode(), keys)[1] for line in lines(ledger)} == set(keys)
    assert (len(keys), stat.S_IMODE((tmp_path / "new.pem").stat().st_mode)) == (2, 0o600)


def test_a_file_that_is_no_key_is_named_and_left_alone(ledger, tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(GateError, match="notes is not an unencrypted Ed25519 key"):
        Ledger(ledger.engine, tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"
