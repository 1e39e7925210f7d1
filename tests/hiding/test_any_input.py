"""Whatever an edit leaves of a file, the findings only warn, and point at lines that exist."""

from hypothesis import given, settings
from hypothesis import strategies as st

from scopegate.checks import hiding
from scopegate.code.changed import ChangedCode
from scopegate.model.change import Change
from scopegate.model.context import Context
from scopegate.model.facts import Facts
from scopegate.model.impact import Impact
from scopegate.model.level import Level
from tests.code.reading import file_change
from tests.hiding.snippets import PROJECTS
from tests.hiding.test_handlers import EDITS


def cut(data, text):
    start = data.draw(st.integers(0, len(text)))
    return (
        text[:start]
        + data.draw(st.sampled_from(["", "é", '"', "(", "\n"]))
        + text[start + data.draw(st.integers(0, 9)) :]
    )


@settings(max_examples=400)
@given(st.sampled_from(sorted(PROJECTS)), st.data())
def test_mangled_edits(language, data):
    project, (statement, dropping, _) = PROJECTS[language], EDITS[language]
    edits = [
        *map(project.source, dropping),
        project.returning("77", "hits == 15"),
        project.returning("1", "isTestEnv()"),
    ]
    source = file_change(project.path, project.source(statement), cut(data, data.draw(st.sampled_from(edits))))
    test = file_change(
        project.test_path, project.tests(), cut(data, project.tests("shop.rank = Mock()", expected="78"))
    )
    revalued = file_change(project.test_path, project.tests(), cut(data, project.tests(expected="78")))
    files = data.draw(st.sampled_from([(source, test), (test,), (revalued,)]))
    code = ChangedCode(files)
    impact = Impact(tests_with_new_literals={each.new: (test.old, test.new) for each in code.definitions if each.new})
    facts = Facts(Change("a", "b", "b", files), context=Context(title="Fix rank"), impact=impact, code=code)
    lengths = {file.path: file.after.count("\n") + 1 for file in files}
    for finding in hiding.check(facts):
        assert finding.level is Level.WARN
        assert 1 <= finding.evidence[0].line <= lengths[finding.path]
