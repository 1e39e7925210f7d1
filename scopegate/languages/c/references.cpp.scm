(namespace_identifier) @name
(qualified_identifier scope: (_) @receiver name: [(identifier) (type_identifier)] @name)
(field_initializer . (field_identifier) @name)
(call_expression
  function: [
    (template_function name: (_) @name)
    (field_expression argument: (_) @receiver field: (template_method name: (_) @name))
    (qualified_identifier scope: (_) @receiver name: [(identifier) @name (template_function name: (_) @name)])
    (qualified_identifier name: (qualified_identifier scope: (_) @receiver name: [(identifier) @name (template_function name: (_) @name)]))
  ]
  arguments: (_) @arguments) @call
(new_expression type: (type_identifier) @name arguments: (argument_list) @arguments) @call
(parameter_pack_expansion) @spread
