[(identifier) (type_identifier) (shorthand_field_identifier)] @name
(field_expression value: (_) @receiver field: (field_identifier) @name)
(scoped_identifier path: (_) @receiver name: (_) @name)
(scoped_type_identifier path: (_) @receiver name: (_) @name)
(call_expression
  function: [
    (identifier) @name
    (field_expression value: (_) @receiver field: (_) @name)
    (scoped_identifier path: (_) @receiver name: (_) @name)
    (generic_function function: [
      (identifier) @name
      (field_expression value: (_) @receiver field: (_) @name)
      (scoped_identifier path: (_) @receiver name: (_) @name)
    ])
  ]
  arguments: (_) @arguments) @call

; A field that a literal or a pattern names belongs to its type.
(struct_expression name: (_) @receiver body: (field_initializer_list (field_initializer field: (field_identifier) @name)))
(struct_pattern type: (_) @receiver (field_pattern name: (_) @name))

; A macro's arguments are only tokens, so the calls among them count as plain uses.
(token_tree (_) @receiver . ["." "::"] . (identifier) @name)
