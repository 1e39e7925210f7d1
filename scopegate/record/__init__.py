"""The track record, with no I/O: verdicts become pull requests, those become a tally, and that becomes figures."""
