(variable_declarator name: (identifier) @variable value: (_)? @value)
(assignment_expression left: (identifier) @variable right: (_) @value)
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)
[(arrow_function parameter: (_) @variable) (catch_clause parameter: (identifier) @variable) (for_in_statement left: (identifier) @variable)]
[(pair_pattern value: (identifier) @variable) (array_pattern (identifier) @variable) (rest_pattern (identifier) @variable)]
[(shorthand_property_identifier_pattern) @variable (assignment_pattern left: (identifier) @variable)]
[(function_declaration name: (_) @variable) (function_expression name: (_) @variable) (class_declaration name: (_) @variable)]
(generator_function_declaration name: (_) @variable)

[(await_expression (_) @value) (parenthesized_expression (_) @value)] @expression
[(function_expression) (function_declaration) (class) (class_declaration) (object (method_definition))] @foreign
((call_expression function: (_) @open arguments: (arguments . (this))) (#match? @open "^Object\\."))
((arguments (member_expression object: (identifier) @reopened property: (_) @_prototype)) (#eq? @_prototype "prototype"))
((assignment_expression left: (member_expression object: (member_expression property: (_) @_prototype) property: (_) @label))
  (#eq? @_prototype "prototype"))
; A tag takes an argument for each substitution.
(call_expression function: (_) @guard arguments: (template_string))
