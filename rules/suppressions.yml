rules:
  - id: suppression
    level: note
    message: This silences a linter, a type checker or coverage.
    kinds: [source, test]
    added:
      - '# ?(?:noqa|nosec|type: ?ignore|(?:pyright|ty|pyrefly): ?ignore|pylint: ?disable|(?:ruff|flake8): ?noqa|mypy: ?ignore-errors|pragma: ?no cover)'
      - '# ?(?:rubocop:(?:disable|todo)|shellcheck disable|pragma warning disable)'
      - '(?://|/\*|<!--) ?(?:(?:es|ts|ox|style)lint-disable|(?:biome|deno-lint)-ignore|@ts-(?:ignore|expect-error|nocheck)|(?:istanbul|c8|v8) ignore)'
      - '(?://|/\*) ?(?:nolint|NOLINT|NOSONAR|lint:ignore|swiftlint:disable|@phpstan-ignore|phpcs:(?:ignore|disable))'
      - '#!?\[(?:allow|expect)\(|@Suppress(?:Warnings)?\('
    net: true
    examples:
      path: src/a.py
      match:
        - 'import os  # noqa: F401'
        - 'x: int = name  # type: ignore[assignment]'
        - {path: src/a.ts, added: '// @ts-expect-error'}
        - {path: src/a.tsx, added: '{/* eslint-disable-next-line */}'}
        - {path: main.go, added: 'defer file.Close() //nolint:errcheck'}
        - {path: src/lib.rs, added: '#[allow(dead_code)]'}
        - {path: src/A.java, added: '@SuppressWarnings("unchecked")'}
        - {path: lib/a.rb, added: '# rubocop:disable Metrics/AbcSize'}
      ignore:
        - 'ignore = ["noqa"]'
        - {removed: 'import os  # noqa', added: 'import sys  # noqa'}
        - {removed: 'import os  # noqa', added: 'import os'}
        - {path: CONTRIBUTING.md, added: 'Avoid `# noqa`.'}
