; cues: catch_unwind | let _ = | .ok() | unwrap_or_default
((let_declaration "_" value: (call_expression function: (_) @_function arguments: (_) @handled)) (#match? @_function "\\bcatch_unwind$"))
((call_expression function: (field_expression value: (call_expression function: (_) @_function arguments: (_) @handled) field: (_) @_method))
  (#match? @_function "\\bcatch_unwind$") (#any-of? @_method "ok" "unwrap_or" "unwrap_or_default"))

[(call_expression) (macro_invocation)] @action

(try_expression (_) @checked)
((try_expression (call_expression function: (field_expression value: (_) @checked field: (_) @_method)))
  (#any-of? @_method "context" "with_context" "wrap_err" "wrap_err_with" "map_err"))
(let_declaration "_" value: (_) @discarded)
((expression_statement (call_expression function: (field_expression value: (_) @discarded field: (_) @_method))) (#eq? @_method "ok"))
((call_expression function: (field_expression value: (_) @discarded field: (_) @_method)) (#eq? @_method "unwrap_or_default"))
