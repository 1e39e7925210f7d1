import random

import pytest

from tests.code.reading import SAMPLES


@pytest.mark.parametrize("name", SAMPLES)
def test_mangled_code_gets_a_verdict(repo, name):
    lines, seeded = SAMPLES[name].splitlines(keepends=True), random.Random(name)
    repo.base({name: SAMPLES[name], f"other/{name}": SAMPLES[name]})
    for _ in range(3):
        kept = [line.replace("(", "(x, ", seeded.random() < 0.2) for line in lines if seeded.random() < 0.85]
        assert repo.change({name: "".join(kept)}).check().failure is None
