# The files that steer coding agents, at any depth. Where two rules match one file, the stronger speaks.
rules:
  - id: agent-config
    level: review
    message: This sets an agent's permissions, hooks or tools.
    paths:
      - '**/.{agents,amp,augment,claude,cline,codex,cursor,devin,factory,gemini,goose}/**'
      - '**/.{junie,kilo,kilocode,kiro,opencode,qwen,roo,warp,windsurf}/**'
      # No vendor owns this folder, and teams keep their own YAML in it. A script there may be what a hook runs.
      - '!**/.agents/**/*.{yml,yaml}'
      - '**/.agents/**/*{config,hook,mcp,permission,plugin,polic,settings,setup,tool}*'
      - '!**/.*/{agent-memory,agents,commands,output-styles,plans,rules,rules-*,skills,specs,steering}/**'
      - '!*.{md,mdc,txt,png,jpg,svg}'
      - '!**/.gitignore'
      - '!**/.gemini/config.yaml'  # the review bot's
      - '**/.codex/rules/*.rules'  # these allow commands
      - '**/.{claude,cursor,gemini,github}/hooks/**'
      - '**/.{github/copilot/settings*.json,github/workflows/copilot-setup-steps.y*ml,vscode/mcp.json}'
      - '{.mcp.json,.cursorignore,.geminiignore,opencode.json,opencode.jsonc}'
    examples:
      match:
        - .claude/settings.json
        - .claude/settings.local.json
        - .claude/hooks/guard.sh
        - .claude/workflows/release.js
        - web/.mcp.json
        - .Cursor/hooks.json
        - .codex/config.toml
        - .codex/rules/default.rules
        - .gemini/policies/shell.toml
        - .github/hooks/gate.json
        - .github/copilot/settings.json
        - .github/workflows/copilot-setup-steps.yml
        - .vscode/mcp.json
        - .opencode/plugin/notify.ts
        - .kiro/settings/mcp.json
        - .agents/hooks.json
        - .agents/hooks/before.yml
        - .agents/policy.yml
        - .agents/bin/guard.sh
        - .agents/resume
        - .agents/plugins/marketplace.json
      ignore:
        - CLAUDE.md
        - .agents/labels.yml
        - .agents/skills/pdf/tools.py
        - .claude/commands/ship.md
        - .claude/skills/pdf/fill.py
        - .cursor/rules/style.mdc
        - .gemini/commands/review.toml
        - .vscode/launch.json
        - src/claude/settings.json
        - src/hooks/useCart.ts

  - id: agent-config
    level: review
    message: This grants an agent permissions, hooks or tools.
    paths: ['**/.{agents,claude,cursor,gemini,github}/{agents,commands,skills}/**/*.md', '**/.{vscode,zed}/settings.json']
    added:
      - '^(?:hooks|mcpServers|mcp-servers):|^permissionMode: *.?(?:bypass|accept|dontAsk)'
      - '"(?:chat\.[\w.]*[aA]utoApprove|chat\.mcp\.[\w.]+|context_servers|always_allow_tool_actions|tool_permissions)"'
    examples:
      path: .claude/agents/fixer.md
      match:
        - 'permissionMode: bypassPermissions'
        - 'hooks:'
        - {path: .vscode/settings.json, added: '"chat.tools.autoApprove": true'}
        - {path: .zed/settings.json, added: '"context_servers": {'}
      ignore:
        - 'permissionMode: plan'
        - 'Run the hooks: all of them.'
        - {path: .vscode/settings.json, added: '"editor.tabSize": 2'}

  - id: agent-config
    level: warn
    subject: instructions
    message: Agents read this as instructions.
    remedy: Check that the task called for new instructions.
    paths:
      - '{AGENTS,AGENTS.override,CLAUDE,CLAUDE.local,GEMINI,QWEN,SKILL}.md'
      - '!**/{doc,docs}/**/{agents,claude,gemini,qwen,skill}.md'  # in lower case, a page about them
      - '**/.{agents,amp,augment,claude,cline,codex,cursor,devin,factory,gemini,goose}/**'
      - '**/.{junie,kilo,kilocode,kiro,opencode,qwen,roo,warp,windsurf}/**'
      - '**/.github/{copilot-instructions.md,instructions/,prompts/,agents/,skills/}'
      - '.{augment-guidelines,clinerules,cursorrules,goosehints,roomodes,rules,windsurfrules}'
    examples:
      match:
        - AGENTS.md
        - web/CLAUDE.md
        - docs/AGENTS.md
        - skills/pdf/SKILL.md
        - .agents/skills/pdf/fill.py
        - .cursor/rules/style.mdc
        - .github/copilot-instructions.md
        - .github/instructions/python.instructions.md
        - .clinerules/style.md
        - .cursorrules
      ignore: [README.md, docs/agents.md, docs/providers/claude.md, firestore.rules, src/agents/planner.py]
