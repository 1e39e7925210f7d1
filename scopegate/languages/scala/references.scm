[(identifier) (type_identifier)] @name
(field_expression value: (_) @receiver field: (_) @name)
(call_expression
  function: [
    (identifier) @name
    (field_expression value: (_) @receiver field: (_) @name)
    (generic_function function: [(identifier) @name (field_expression value: (_) @receiver field: (_) @name)])
  ]
  arguments: [(arguments) @arguments (block) @argument (case_block) @argument (colon_argument) @argument]) @call
; In `cart add (a, b)`, the parentheses are a list of arguments.
(infix_expression left: (_) @receiver operator: (identifier) @name right: (_) @argument) @call
(infix_expression left: (_) @receiver operator: (identifier) @name right: [(tuple_expression) (unit)] @arguments) @call
(instance_expression . [(type_identifier) @name (generic_type type: (type_identifier) @name)] arguments: (_) @arguments) @call
(arguments (assignment_expression left: (identifier) @name right: (_) @value) @keyword)
(vararg) @spread
