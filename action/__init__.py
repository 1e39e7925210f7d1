"""The GitHub Action's runner."""
