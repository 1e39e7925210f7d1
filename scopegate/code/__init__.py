"""The one reader of source code: text becomes definitions, references, comments and tests."""
