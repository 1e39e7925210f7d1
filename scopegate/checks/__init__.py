"""One pure function per check: facts in, findings out. `judge.CHECKS` lists them."""
