"""The import graph, read from git objects."""
