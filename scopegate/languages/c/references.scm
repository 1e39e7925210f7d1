[(identifier) (type_identifier)] @name
(field_expression argument: (_) @receiver field: (field_identifier) @name)
(field_designator (_) @name)
(call_expression
  function: [(identifier) @name (field_expression argument: (_) @receiver field: (field_identifier) @name)]
  arguments: (_) @arguments) @call
