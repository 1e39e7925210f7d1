; cues: catch
(try_statement body: (_) @handled handler: (catch_clause body: (_) @handler))
(catch_clause parameter: (_) @error)
((call_expression
  function: (member_expression object: (_) @handled property: (_) @_method)
  arguments: (arguments . (_ body: (_) @handler)))
  (#eq? @_method "catch"))
((call_expression function: (member_expression object: (_) @handled property: (_) @_method) arguments: (_) @_arguments)
  (#eq? @_method "catch") (#match? @_arguments "^\\((\\w+\\.)?no[oO]p\\)$"))
(arrow_function parameter: (_) @error)
(formal_parameters . (_) @error)

[(call_expression) (new_expression) (throw_statement) (yield_expression)] @action
(subscript_expression) @step
