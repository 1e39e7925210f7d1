# The policy for scopegate's own pull requests. docs/policy.md has the keys.

# What decides who may approve, what runs on users' runners, and what a store has already applied.
protected:
  - 'scopegate/github/{authority,commands,decisions,issues,people,pins,redaction}.py'
  - 'app/{tokens,webhook}.py'
  - 'app/web/access.py'
  - 'app/store/migrations/**'
  - '/action.yml'
  - 'action/launch/**'
  - 'requirements/**'

generated: ['requirements/*.txt', 'docs/scopegate.schema.json']

verify: ['make lint', 'make test']
