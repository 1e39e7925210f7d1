; cues: catch
((try_statement body: (_) @handled (catch_clause body: (_) @handler) @_clause)
  (#match? @_clause "^catch\\s*(\\(\\s*(System\\.)?Exception\\b[^)]*\\)\\s*)?(\\{|//)"))
(catch_declaration name: (_) @error)

[(invocation_expression) (object_creation_expression) (throw_statement) (throw_expression) (yield_statement)] @action
(element_access_expression) @step
