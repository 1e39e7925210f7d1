"""Setting the gate up: a first policy and workflow, a rule's examples, and a replay of history."""
