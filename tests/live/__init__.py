"""The live suite: it tries our assumptions about GitHub in a sandbox repository. docs/live.md says how to run it."""
