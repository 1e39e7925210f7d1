"""The App's memory: the append-only ledger, the evidence behind its verdicts, and the tallies for the dashboard."""
