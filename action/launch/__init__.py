"""Installs the Action on a runner and starts it. Only the standard library and the runner's pip are there to use."""
