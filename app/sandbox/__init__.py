"""The process that reads strangers' files. It holds no secret, and docs/threat-model.md says what it can reach.

`client` is the worker's side. It keeps a `forkserver`, which forks a confined process for each evaluation.
"""
