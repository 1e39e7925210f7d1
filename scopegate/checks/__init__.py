"""One pure function per check: facts in, findings out. `judge` runs every module here that has a `check`."""
