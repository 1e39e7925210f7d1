[(simple_identifier) (type_identifier)] @name
(user_type (type_identifier) @receiver . (type_identifier) @name)
(navigation_expression . (_) @receiver suffix: (navigation_suffix suffix: (simple_identifier) @name))

; The grammar reads `a + f(1)` and `!f(1)` as calls of `a + f` and `!f`. `items[0]` is no call.
((call_expression
  . [
    (simple_identifier) @name
    (navigation_expression . (_) @receiver suffix: (navigation_suffix suffix: (simple_identifier) @name))
    (prefix_expression target: (simple_identifier) @name)
    (additive_expression rhs: (simple_identifier) @name)
    (multiplicative_expression rhs: (simple_identifier) @name)
  ]
  (call_suffix (value_arguments)? @arguments (lambda_literal)* @argument)) @call
  (#not-match? @arguments "^\\["))
(constructor_expression
  constructed_type: (user_type (type_identifier) @name . (type_arguments) .)
  (constructor_suffix (value_arguments)? @arguments (lambda_literal)* @argument)) @call
(value_argument name: (value_argument_label (_) @name) value: (_) @value) @keyword
