"""Cut a change into pull requests along the import graph."""
