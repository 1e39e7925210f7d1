(variable_declarator name: (identifier) @variable type: (_ (_) @type))
(_ pattern: (identifier) @variable type: (_ (_) @type)?)
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_ (_) @type)?)
(public_field_definition name: (_) @variable type: (_ (_) @type)? value: (_)? @value)
(property_signature name: (_) @variable type: (_ (_) @type))
(_ name: (_) @variable return_type: (type_annotation (_) @type))
[(type_parameter name: (_) @variable) (type_alias_declaration name: (_) @variable) (interface_declaration name: (_) @variable)]
(non_null_expression (_) @value) @expression
(as_expression (_) (_) @type .) @expression
[(extends_clause value: (_) @base) (extends_type_clause type: (_) @base)]
(index_signature) @open
; The declared type says what it takes, and may say more than its own parameters.
(_ name: (_) @guard type: (_) value: [(arrow_function) (function_expression)])
; A parameter of a generic type may be left out where that type is `void`.
((method_definition name: (_) @guard parameters: (_ (required_parameter type: (_ (type_identifier) @_type)) .))
  (#match? @_type "^([A-Z]|T[A-Z]\\w*)$"))
((program (comment) @_comment) @guard (#match? @_comment "@ts-nocheck"))
