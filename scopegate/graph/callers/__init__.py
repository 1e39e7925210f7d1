"""The uses of definitions that a change leaves stale. docs/callers.md describes how they are found."""
