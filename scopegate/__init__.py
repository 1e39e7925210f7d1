"""A required check that keeps coding agents inside what they were asked to do."""

__version__ = "0.2.0"
