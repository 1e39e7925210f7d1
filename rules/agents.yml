# How coding agents show up. Everything is in lower case.
#
#   accounts      ids of GitHub bot accounts. On the pull request's author, the only signal that is verified.
#   commit_ids    further ids, seen only in commits' no-reply addresses
#   logins        bot logins, in an account or a no-reply address
#   addresses     whole addresses of a commit's author, committer or co-author. Staff share the domains.
#   name_endings  how the name beside a person's own address ends
#   branches      how the head branch's name starts. The slash matters: cursor-pagination is no mark.
#   phrases       text anywhere in the description or a commit's message
#   lines         how a line of either starts
#
# Review bots are left out on purpose: a person who accepts a suggestion gains one as a co-author. Copilot's
# reviewer (175728472) even shares its login with the coding agent.
agents:
  - name: claude
    accounts: ['209825114', '242468646']
    logins: ['claude[bot]', 'anthropic-code-agent[bot]']
    addresses: [noreply@anthropic.com, claude@anthropic.com]
    branches: [claude/]
    phrases: ['generated with [claude code]', generated with claude code, claude.ai/code/session_]
    lines: ['claude-session:']

  - name: copilot
    accounts: ['198982749']
    commit_ids: ['223556219']
    logins: ['copilot-swe-agent[bot]']
    branches: [copilot/]
    phrases: ['<!-- start copilot coding agent', '<!-- start copilot original prompt']
    lines: ['copilot-session:', 'agent-logs-url:']

  - name: codex
    accounts: ['199175422', '242516109']
    logins: ['chatgpt-codex-connector[bot]', 'openai-code-agent[bot]']
    addresses: [codex@openai.com, noreply@openai.com]
    branches: [codex/]
    phrases: [generated with codex, 'generated with [codex', generated with openai codex, chatgpt.com/codex/tasks/]
    lines: ['[codex]']

  - name: cursor
    accounts: ['206951365']
    logins: ['cursor[bot]']
    addresses: [cursoragent@cursor.com]
    branches: [cursor/]
    phrases: [cursor_agent_pr_body_begin, cursor.com/agents, 'cursor.com/background-agent?bcid=']
    lines: ['made-with: cursor']

  - name: devin
    accounts: ['158243242']
    logins: ['devin-ai-integration[bot]']
    branches: [devin/]
    phrases: [app.devin.ai/sessions/]

  - name: jules
    accounts: ['161369871']
    logins: ['google-labs-jules[bot]']
    phrases: [pr created automatically by jules, jules.google.com/task/]

  - name: openhands
    addresses: [openhands@all-hands.dev]
    branches: [openhands/, openhands-workspace-]
    phrases: ['this pull request was created by [openhands]']

  - name: amp
    addresses: [amp@ampcode.com]
    lines: ['amp-thread-id:']

  - name: aider
    addresses: [aider@aider.chat, noreply@aider.chat, noreply@aider.dev]
    name_endings: [' (aider)']
    lines: ['aider: ']

  - name: gemini
    accounts: ['218312386']
    logins: ['gemini-cli[bot]']

  - name: roo
    accounts: ['219738659']
    logins: ['roomote[bot]']
    addresses: [roomote@roocode.com]

  - name: droid
    accounts: ['138933559']
    logins: ['factory-droid[bot]']

  - name: opencode
    logins: ['opencode-agent[bot]']
    addresses: [noreply@opencode.ai]

  - name: qwen
    addresses: [qwen-coder@alibabacloud.com]
