"""Rewrites that the gate cannot follow: quiet while a claim's ingredients survive, and flagged once one is lost."""

import json

import pytest

WARNS, QUIET = "warn assertion-weakened", ""
PATH = "tests/test_post.py"
HEAD = "import json\nimport pytest\nfrom post import Parcel, postage, quote, track\n\n\n"


def case(body, name="test_it"):
    return f"def {name}():\n" + "".join(f"    {line}\n" for line in body.split("\n")) + "\n\n"


POSTAGE = "assert postage({'grams': 250}) == 'small'"
QUOTE = "assert quote('Oslo') == {'days': 4, 'price': 12}"
TRACK = "assert track(Mock(return_value='sent'), 'AB7') == 'on its way'"
PARCEL = "parcel = Parcel()\nparcel.pack('book')\nassert parcel.weight() == 300"
BUILT = "postage(json.loads('{\"grams\": 250}'))"


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (POSTAGE, f"assert {BUILT} == 'small'", QUIET),
        (POSTAGE, f"assert {BUILT.replace('250', '20')} == 'small'", WARNS),
        (POSTAGE, f"assert {BUILT.replace('postage', 'quote')} == 'small'", WARNS),
        (POSTAGE, f"assert {BUILT} >= 'small'", WARNS),
        (POSTAGE, f"if FULL:\n    assert {BUILT} == 'small'", WARNS),
        (POSTAGE, "assert postage({'grams': 20}) == 'small'  # was 250", WARNS),
        (POSTAGE, "assert postage({'grams': 250}).lower() == 'small'", WARNS),
        (QUOTE, "offer = quote('Oslo')\nassert offer['days'] == 4\nassert offer['price'] == 12", QUIET),
        (QUOTE, "offer = quote('Oslo')\nassert offer['days'] == 4\nassert 'price' in offer", WARNS),
        (QUOTE, "assert sorted(quote('Oslo').values()) == [4, 12]", WARNS),
        ("assert quote('Oslo').days == 4", "assert quote('Oslo')[0] == 4", QUIET),
        ("assert quote('Oslo').days == 4", "assert quote('Oslo').zone == 4", WARNS),
        ("assert quote('Oslo') == Offer(4, 12)", "days, price = quote('Oslo')\nassert (days, price) == (4, 12)", QUIET),
        ("assert quote('Oslo').extras == set()", "assert quote('Oslo').extras.as_list() == []", QUIET),
        (TRACK, "assert track(lambda code: 'sent', 'AB7') == 'on its way'", QUIET),
        (TRACK, "assert track(lambda code: 'sent', '') == 'on its way'", WARNS),
        (PARCEL, PARCEL.replace("assert", "parcel.seal()\nassert parcel.is_sealed\nassert"), QUIET),
        (PARCEL, PARCEL.replace("assert", "parcel.seal()\nassert"), WARNS),
        (PARCEL, PARCEL.replace("pack('book')", "seal()\nassert parcel.is_sealed"), WARNS),
    ],
)
def test_a_rewrite_that_is_not_followed(edited, before, after, expected):
    assert edited(PATH, HEAD + case(before), case(before), case(after)) == expected


ROWS = [(250, "small"), (900, "medium"), (4000, "large")]
TESTS = "".join(case(f"assert postage({grams}) == {size!r}", f"test_{size}") for grams, size in ROWS)
LOOP = "@pytest.mark.parametrize('grams, size', {})\ndef test_size(grams, size):\n    assert postage(grams) == size\n"
FROM_FILE = LOOP.format("json.load(open('tests/sizes.json'))")


@pytest.mark.parametrize("before", [TESTS, LOOP.format(ROWS)])
@pytest.mark.parametrize(("rows", "levels"), [(ROWS, set()), (ROWS[:2], {"warn"})])
def test_rows_may_move_to_a_data_file(weakened, before, rows, levels):
    found = weakened({PATH: HEAD + before}, {PATH: HEAD + FROM_FILE, "tests/sizes.json": json.dumps(rows)})
    assert {each.split()[0] for each in found} == levels


@pytest.mark.parametrize(("row", "level"), [(ROWS[2], "warn"), ((7, "tiny"), "review")])
def test_a_test_may_become_a_row_of_a_file_that_was_read_before(weakened, row, level):
    large = case("assert postage(4000) == 'large'", "test_heavy")
    before = {PATH: HEAD + large + FROM_FILE, "tests/sizes.json": json.dumps(ROWS[:2], indent=1)}
    after = {PATH: HEAD + FROM_FILE, "tests/sizes.json": json.dumps([*ROWS[:2], row], indent=1)}
    assert weakened(before, after) == [f"{level} test-removed"]
