; cues: catch | @
((try_statement body: (_) @handled (catch_clause type: (_) @_type body: (_) @handler))
  (#match? @_type "(^|[\\s|])\\\\?(Exception|Throwable)\\b"))
(catch_clause name: (_) @error)
(error_suppression_expression (_) @handled)

[(function_call_expression) (member_call_expression) (nullsafe_member_call_expression) (scoped_call_expression)] @action
[(object_creation_expression) (throw_expression) (echo_statement) (exit_statement) (print_intrinsic) (yield_expression)] @action
(subscript_expression) @step
