"""The REST routes. Paths are spelt as in GitHub's OpenAPI description, which is how the contract finds them."""

from . import actions, apps, checks, issues, merging, people, pulls, repositories

ROUTES = [
    (*line.split(), view)
    for module in (actions, apps, checks, issues, merging, people, pulls, repositories)
    for line, view in module.ROUTES.items()
]
