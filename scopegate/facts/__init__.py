"""Reading from a repository all that the checks may know."""
