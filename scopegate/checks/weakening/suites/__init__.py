"""Tests before and after: which are gone, which no longer run, and which check less."""
