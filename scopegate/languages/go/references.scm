[(identifier) (type_identifier)] @name
(selector_expression operand: (_) @receiver field: (_) @name)
(qualified_type package: (_) @receiver name: (_) @name)
(call_expression
  function: [(identifier) @name (selector_expression operand: (_) @receiver field: (_) @name)]
  arguments: (_) @arguments) @call
(variadic_argument) @spread

; A key in `Cart{Items: nil}` names a field of that type.
(composite_literal
  type: [(type_identifier) (qualified_type) (generic_type)] @receiver
  body: (literal_value (keyed_element . (literal_element (identifier) @name))))
