import re
import subprocess

from scopegate.model.catalog import CATALOG
from scopegate.model.context import Issue
from scopegate.model.finding import Finding
from scopegate.model.level import Level
from scopegate.report.prompt import send_back
from tests.repo import scope


def test_the_prompts_commands_undo_the_findings_and_nothing_else(repo):
    repo.base({"in/a.txt": "1\n", "out/it's.txt": "1\n", "out/old.txt": "long enough\n", "out/gone.txt": "x\n"})
    repo.change({"in/a.txt": "2\n", "out/it's.txt": "2\n", "out/old.txt": None, "out/new.txt": "long enough\n"})
    repo.change({"out/gone.txt": None, "*.cfg": "y\n", "-p": "\n", "in/b.cfg": "z\n"})
    issue = Issue("Mend the thing", scope("in/**"))
    prompt = send_back(repo.check(issues=(issue,), title="Something else"))
    assert "The original ask: Mend the thing" in prompt
    for command in re.findall(r"Undo it: (.*)", prompt):
        subprocess.run(command, shell=True, cwd=repo.root, check=True)
    assert [file.path for file in repo.commit().check().files] == ["in/a.txt", "in/b.cfg"]


def test_no_rule_tells_the_agent_how_to_be_approved(repo):
    findings = tuple(Finding.of(rule, None, "Found.", level=Level.REVIEW)._replace(code="c0de") for rule in CATALOG)
    prompt = send_back(repo.check()._replace(findings=findings), most=len(findings))
    assert not re.search(r"(?i)approv|overrid|/scopegate|c0de", prompt)
