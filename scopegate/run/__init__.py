"""Scoped runs: the gate on a developer's machine, judging what changed since a start point."""
