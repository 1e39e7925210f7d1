(identifier) @name
(navigation_expression . (_) @receiver (identifier) @name .)
(call_expression
  . [(identifier) @name (navigation_expression . (_) @receiver (identifier) @name .)]
  [(value_arguments) @arguments (annotated_lambda) @argument]) @call
; The grammar reads `f(a) { b }` as a call of `f(a)`.
(call_expression
  . (call_expression . [(identifier) @name (navigation_expression . (_) @receiver (identifier) @name .)] (value_arguments) @arguments)
  (annotated_lambda) @argument) @call
(infix_expression . (_) @receiver . (identifier) @name . (_) @argument .) @call
(constructor_invocation (user_type (identifier) @name . (type_arguments)? .) (value_arguments) @arguments) @call
(value_argument (identifier) @name "=" (_) @value .) @keyword
(value_argument (spread_expression)) @spread
