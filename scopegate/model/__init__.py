"""Frozen values that every layer shares. They are NamedTuples because dataclasses would double start-up time."""
