"""The built-in rule packs and agent signals, as data."""
