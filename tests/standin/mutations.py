"""The GraphQL mutations that change a repository."""

import base64

from .graph_nodes import refuse
from .payloads import node_id


class Mutations:
    def __init__(self, github, token):
        self.github, self.token = github, token

    def root(self):
        return {"createCommitOnBranch": self.commit, "enqueuePullRequest": self.enqueue}

    def commit(self, input):
        repo = self._writable(self.github.repositories.get(input["branch"]["repositoryNameWithOwner"].lower()))
        branch, changes = input["branch"]["branchName"], input["fileChanges"]
        if repo.branches.get(branch) != input["expectedHeadOid"]:
            refuse("STALE_DATA", f"Expected branch to point to {input['expectedHeadOid']} but it did not.")
        files = {each["path"]: base64.b64decode(each["contents"]) for each in changes["additions"]}
        files |= {each["path"]: None for each in changes["deletions"]}
        return {"commit": {"oid": repo.push(files, branch, input["message"]["headline"], self.token.account.login)}}

    def enqueue(self, input):
        pulls = (pull for repo in list(self.github.repositories.values()) for pull in repo.pulls)
        pull = next((pull for pull in pulls if node_id(pull) == input["pullRequestId"]), None)
        repo = self._writable(pull and pull.repo)
        if not repo.rules.on(pull.base, "merge_queue") or repo.rules.unmet(pull.base, pull.head):
            refuse("UNPROCESSABLE", "Pull request cannot be added to a merge queue.")
        repo.merge_queue.add(pull, self.token.account.login, squash=False)
        return {"mergeQueueEntry": {"position": len(repo.merge_queue.entries(pull.base))}}

    def _writable(self, repo):
        if not (repo and self.token.writes_to(repo) and self.token.may("contents", "write")):
            refuse("FORBIDDEN", "Resource not accessible")
        return repo
