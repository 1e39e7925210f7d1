"""The GraphQL that reads a pull request. One query serves an ordinary evaluation."""

from scopegate.model.policy import POLICY_PATHS

HISTORY = "userContentEdits(first: 100) { totalCount nodes { editedAt deletedAt diff editor { __typename login } } }"
_TEXT = f"title body url createdAt lastEditedAt editor {{ __typename login }} {HISTORY}"


def _policies(fields: str) -> str:
    return " ".join(
        f'policy{number}: object(expression: "HEAD:{path}") {{ ... on Blob {{ {fields} }} }}'
        for number, path in enumerate(POLICY_PATHS)
    )


ISSUE = f"""
fragment Ask on Issue {{
  number {_TEXT}
  author {{ __typename login }}
  repository {{ nameWithOwner isPrivate }}
}}"""

# `stamp` in pull.py reads these two, so every query that it is given must hold them.
HOME = f"""
fragment Home on Repository {{
  databaseId nameWithOwner url isPrivate
  defaultBranchRef {{ name target {{ oid }} }}
  {_policies("oid")}
}}"""
STATE = """
fragment State on PullRequest {
  number updatedAt headRefOid baseRefName baseRefOid
  baseRef { target { oid } }
  closingIssuesReferences(first: 100) { nodes { url lastEditedAt } }
  changeRequests: reviews(first: 1, states: [CHANGES_REQUESTED]) { totalCount }
  dismissals: reviews(first: 1, states: [DISMISSED]) { totalCount }
}"""

_ENDS = " ".join(
    f"{end} {{ ... on Issue {{ number repository {{ nameWithOwner }} }} }}" for end in ("source", "subject")
)
# A pull request's lists that can run to several pages, by alias.
_LISTS = {
    "objections": """
reviews(first: 100, after: $after, states: [CHANGES_REQUESTED, DISMISSED]) {
  pageInfo { hasNextPage endCursor }
  nodes { url state submittedAt author { __typename login } }
}""",
    "linkEvents": f"""
timelineItems(first: 100, after: $after, itemTypes: [CONNECTED_EVENT, DISCONNECTED_EVENT]) {{
  pageInfo {{ hasNextPage endCursor }}
  nodes {{ __typename ... on ConnectedEvent {{ createdAt {_ENDS} }} ... on DisconnectedEvent {{ createdAt {_ENDS} }} }}
}}""",
}

OWNER = f"""
shared: repository(owner: $owner, name: ".github") {{
  url defaultBranchRef {{ target {{ oid }} }}
  {_policies("oid text")}
}}"""

PULL = f"""
query Pull($owner: String!, $name: String!, $number: Int!, $after: String) {{
  repository(owner: $owner, name: $name) {{
    ...Home
    pullRequest(number: $number) {{
      ...State
      state isDraft isCrossRepository headRefName {_TEXT}
      headRepositoryOwner {{ login }}
      lastReviews: reviews(last: 100, states: [APPROVED, CHANGES_REQUESTED, COMMENTED, DISMISSED]) {{
        nodes {{ submittedAt authorCanPushToRepository commit {{ oid }} author {{ __typename login }} }}
      }}
      lastRetarget: timelineItems(last: 1, itemTypes: [BASE_REF_CHANGED_EVENT]) {{
        nodes {{ ... on BaseRefChangedEvent {{ createdAt }} }}
      }}
      author {{ __typename login ... on User {{ databaseId }} ... on Bot {{ databaseId }} }}
      closingIssuesReferences(first: 100) {{ nodes {{ ...Ask }} }}
      {" ".join(f"{alias}: {field}" for alias, field in _LISTS.items())}
    }}
  }}
  {OWNER}
}}{HOME}{STATE}{ISSUE}"""

BRANCH = """
query Branch($owner: String!, $name: String!, $ref: String!) {
  repository(owner: $owner, name: $name) { ref(qualifiedName: $ref) { target { oid } } }
}"""


def next_page(alias: str) -> str:
    """A further page of one of the lists that PULL starts."""
    return f"""
query NextPage($owner: String!, $name: String!, $number: Int!, $after: String) {{
  repository(owner: $owner, name: $name) {{ pullRequest(number: $number) {{ {alias}: {_LISTS[alias]} }} }}
}}"""


def issues(count: int) -> str:
    """Issues by owner, repository and number. A number may turn out to name a pull request, which has no fields."""
    variables = ", ".join(f"$owner{n}: String!, $name{n}: String!, $number{n}: Int!" for n in range(count))
    fields = " ".join(
        f"issue{n}: repository(owner: $owner{n}, name: $name{n}) "
        f"{{ nameWithOwner isPrivate issueOrPullRequest(number: $number{n}) {{ ...Ask }} }}"
        for n in range(count)
    )
    return f"query Issues({variables}) {{ {fields} }}{ISSUE}"
