(_ type: (_) @type declarator: [
  (identifier) @variable
  (field_identifier) @variable
  (_ declarator: [(identifier) @variable (field_identifier) @variable (_ declarator: (identifier) @variable)])
])
(parenthesized_declarator (_ declarator: (identifier) @variable))
(preproc_params (identifier) @variable)
(parenthesized_expression (_) @value) @expression
; The build may leave it out. An include guard has no condition.
[(preproc_if) (preproc_else)] @guard
(preproc_ifdef "#ifdef") @guard
