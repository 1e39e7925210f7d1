(let_declaration pattern: (identifier) @variable type: (_)? @type value: (_)? @value)
(parameter pattern: (identifier) @variable type: (_) @type)
(field_declaration name: (_) @variable type: (_) @type)
(_ name: (identifier) @variable return_type: (_) @type)
[(function_item name: (_) @variable) (const_item name: (_) @variable) (static_item name: (_) @variable) (struct_item name: (_) @variable) (enum_item name: (_) @variable)]
[(closure_parameters (identifier) @variable) (type_parameter name: (_) @variable) (shorthand_field_identifier) @variable]
((_ pattern: (identifier) @variable) (#match? @variable "^[a-z_]"))
([(tuple_pattern (identifier) @variable) (tuple_struct_pattern type: (_) (identifier) @variable) (slice_pattern (identifier) @variable)
  (match_pattern . (identifier) @variable) (ref_pattern (identifier) @variable) (mut_pattern (identifier) @variable)
  (reference_pattern (identifier) @variable) (captured_pattern . (identifier) @variable)] (#match? @variable "^[a-z_]"))
[(attribute (identifier) @label) (macro_invocation macro: (identifier) @label) (lifetime (identifier) @label) (label (identifier) @label) (type_binding name: (_) @label)]

[(try_expression (_) @value) (await_expression (_) @value) (reference_expression value: (_) @value) (parenthesized_expression (_) @value)] @expression
(struct_expression name: (_) @type) @expression
[(impl_item trait: (_) @base) (trait_item bounds: (_ [(type_identifier) (scoped_type_identifier) (generic_type)] @base))]
(impl_item trait: (_) body: (_ (function_item name: (_) @override)))
(declaration_list (macro_invocation) @open)
(impl_item) @foreign
(token_tree) @guard
((function_item name: (_) @guard parameters: (_ (attribute_item) @_attribute)) (#match? @_attribute "cfg"))
