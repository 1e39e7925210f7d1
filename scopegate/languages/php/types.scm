(namespace_definition name: (_) @package)
(assignment_expression left: (variable_name) @variable right: (_) @value)
(simple_parameter type: (_)? @type name: (_) @variable)
(property_promotion_parameter type: (_)? @type name: (variable_name (name) @field))
(property_promotion_parameter type: (_)? @type name: (variable_name) @variable)
(property_declaration type: (_) @type (property_element name: (_ (name) @variable)))
((assignment_expression left: (member_access_expression object: (_) @_self name: (name) @field) right: (_) @value) (#eq? @_self "$this"))
(_ name: (name) @variable return_type: (_) @type)
[(foreach_statement "as" (variable_name) @variable) (pair (variable_name) @variable) (list_literal (variable_name) @variable)]

(parenthesized_expression (_) @value) @expression
; A container builds the class that it is asked for.
((function_call_expression function: (name) @_maker arguments: (_ . (_ (class_constant_access_expression . (_) @type)))) @expression
  (#any-of? @_maker "app" "resolve"))
[(base_clause (_) @base) (use_declaration [(name) (qualified_name)] @base)]
(class_interface_clause (_) @interface)
((method_declaration name: (_) @open) (#any-of? @open "__call" "__callStatic" "__get"))
(trait_declaration name: (_) @open)
(anonymous_class) @foreign
