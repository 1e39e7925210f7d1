[(identifier) (type_identifier)] @name
(field_access object: (_) @receiver field: (identifier) @name)
(scoped_identifier scope: (_) @receiver name: (_) @name)
(scoped_type_identifier . (_) @receiver (type_identifier) @name .)
(method_reference . (_) @receiver (identifier) @name .)
(method_invocation object: (_)? @receiver name: (_) @name arguments: (_) @arguments) @call
(object_creation_expression
  type: [
    (type_identifier) @name
    (scoped_type_identifier . (_) @receiver (type_identifier) @name .)
    (generic_type [(type_identifier) @name (scoped_type_identifier . (_) @receiver (type_identifier) @name .)])
  ]
  arguments: (_) @arguments) @call
