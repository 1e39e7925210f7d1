import pytest

from scopegate.model.policy import PolicySource
from scopegate.policy.load import PolicyError, load_policy


def known(text):
    return load_policy(PolicySource(text.encode())).known


def test_names_are_read_as_people_paste_them():
    found = known(
        "known:\n  guards: ['@staff_gate', 'vet!', mustOwn()]\n  owner_keys: clinic_id\n  migrations: db/x/**\n"
    )
    assert (found.guards, found.owner_keys) == (("staff_gate", "vet!", "mustOwn"), ("clinic_id",))
    assert "db/x/1.sql" in found.migrations
    assert "db/y/1.sql" not in found.migrations


@pytest.mark.parametrize("text", ["mode: advise\n", "known:\n", "known:\n  guards:\n"])
def test_nothing_is_added_by_default(text):
    assert not any(known(text))


@pytest.mark.parametrize("name", ["db.purge", "ensure_*", "a, b", "!authorize", "-authorize", "", "id", "drop(x)"])
def test_what_is_not_one_name_is_refused_with_its_line(name):
    with pytest.raises(PolicyError, match=r"line 4: .* is not one name"):
        known(f"known:\n  destructive_calls:\n    - purge\n    - '{name}'\n")


def test_a_misspelt_key_is_corrected():
    with pytest.raises(PolicyError, match=r"line 2: There is no key `known\.gaurds`\. Did you mean `guards`"):
        known("known:\n  gaurds: [vet]\n")
