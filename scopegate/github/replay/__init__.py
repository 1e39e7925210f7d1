"""A verdict rebuilt from a pull request's history on GitHub, for the Action and `check --pr`, which have no store."""
