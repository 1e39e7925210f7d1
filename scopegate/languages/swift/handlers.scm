; cues: catch | try?
((do_statement (statements) @handled (catch_block) @handler) (#match? @handler "^catch\\s*(_\\s*|let \\w+\\s*)?\\{"))
((try_expression (try_operator) @_operator expr: (_) @handled) (#eq? @_operator "try?"))

[(call_expression) (throw_keyword)] @action
