"""Coverage-guided fuzzing of the readers that scopegate has written itself. `make fuzz` runs it."""
