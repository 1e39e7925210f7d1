"""Installs the Action on a runner and starts it. Only the standard library can be imported here."""
