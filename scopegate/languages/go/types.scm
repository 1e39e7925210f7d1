(parameter_declaration name: (_) @variable type: (_) @type)
(field_declaration name: (_) @variable type: (_) @type)
(var_spec name: (identifier) @variable type: (_) @type)
(var_spec . name: (identifier) @variable !type value: (_ . (_) @value))
(short_var_declaration left: (_ . (identifier) @variable) right: (_ . (_) @value))
(_ name: (_) @variable result: [(parameter_list . (_ type: (_) @type)) (type_identifier) @type (pointer_type) @type (qualified_type) @type])
[(short_var_declaration left: (_ (identifier) @variable)) (range_clause left: (_ (identifier) @variable)) (receive_statement left: (_ (identifier) @variable))]
[(var_spec name: (identifier) @variable) (const_spec name: (identifier) @variable) (type_spec name: (_) @variable)]
[(variadic_parameter_declaration name: (_) @variable) (type_switch_statement alias: (_ (identifier) @variable)) (type_parameter_declaration name: (identifier) @variable)]
; The type of an inner literal may be left out, and then nothing says whose field a key is.
(literal_element (literal_value (keyed_element . (literal_element (identifier) @label))))
(composite_literal type: (struct_type) body: (_ (keyed_element . (literal_element (identifier) @label))))

[(unary_expression operand: (_) @value) (parenthesized_expression (_) @value)] @expression
[(composite_literal type: (_) @type) (type_assertion_expression type: (_) @type)] @expression
[(field_declaration !name type: (_) @base) (interface_type (type_elem (_) @base))]
((source_file (comment) @_comment) @guard (#match? @_comment "^//go:build ignore"))
