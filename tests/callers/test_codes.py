import pytest

from scopegate.codes import Codes
from scopegate.model.finding import Finding
from scopegate.model.level import Level


@pytest.mark.parametrize("path", ["cart.py", "unchanged.py"])
@pytest.mark.parametrize(("rule", "count"), [("broken-caller", 3), ("hub-change", 1), ("test-removed", 1)])
def test_a_code_differs_by_symbol_unless_approvals_of_its_rule_predate_symbols(repo, path, rule, count):
    codes = Codes(repo.change({"cart.py": "TAX = 1\n"}).check().facts.change)
    findings = [Finding(rule, Level.REVIEW, path, "", "", (), symbol=symbol) for symbol in (None, "total", "size")]
    assert len(set(map(codes.of, findings))) == count
