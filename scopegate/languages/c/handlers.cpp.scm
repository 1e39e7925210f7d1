; cues: catch
((try_statement body: (_) @handled (catch_clause parameters: (_) @_type body: (_) @handler))
  (#match? @_type "\\.\\.\\.|[\\s(](std::)?exception\\b"))
(catch_clause parameters: (_ (_ declarator: (_) @error)))

[(call_expression) (new_expression) (throw_statement) (goto_statement)] @action
(binary_expression operator: "<<") @action
