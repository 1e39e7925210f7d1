"""What the App asks of GitHub."""

from scopegate.github.client import Json

PERMISSIONS = {
    "checks": "write",
    "contents": "read",
    "issues": "read",
    "members": "read",
    "merge_queues": "read",
    "metadata": "read",
    "pull_requests": "write",
    "statuses": "write",  # never used, but GitHub offers only such Apps as the source of a required check
}
EVENTS = (
    "issue_comment",
    "issues",
    "merge_group",
    "pull_request",
    "pull_request_review",
    "pull_request_review_comment",
    "push",
)


def manifest(name: str, public_url: str, redirect_url: str) -> Json:
    return {
        "name": name,
        "description": "A required check that keeps coding agents inside what they were asked to do.",
        "url": public_url,
        "hook_attributes": {"url": f"{public_url}/webhook", "active": True},
        "redirect_url": redirect_url,
        "callback_urls": [f"{public_url}/login/callback"],
        "public": False,
        "default_permissions": PERMISSIONS,
        "default_events": list(EVENTS),
    }
