; cues: catch | exceptionally
((_ body: (_) @handled (catch_clause (catch_formal_parameter (catch_type) @_type) body: (_) @handler))
  (#match? @_type "\\b(Exception|RuntimeException|Throwable)\\b"))
(catch_formal_parameter name: (_) @error)
((method_invocation object: (_) @handled name: (_) @_method arguments: (argument_list . (lambda_expression body: (_) @handler)))
  (#eq? @_method "exceptionally"))
(lambda_expression parameters: (_) @error)

[(method_invocation) (object_creation_expression) (throw_statement) (assert_statement)] @action
(array_access) @step
