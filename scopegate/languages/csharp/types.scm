[(namespace_declaration name: (_) @package) (file_scoped_namespace_declaration name: (_) @package)]
((variable_declaration type: (_) @type (variable_declarator name: (_) @variable)) (#not-eq? @type "var"))
(variable_declarator name: (_) @variable (expression)? @value)
((_ type: (_) @type name: (identifier) @variable) (#not-eq? @type "var"))
((foreach_statement type: (_) @type left: (identifier) @variable) (#not-eq? @type "var"))
(method_declaration returns: (_) @type name: (_) @variable)
[(implicit_parameter) @variable (parameter name: (_) @variable) (declaration_expression name: (_) @variable) (declaration_pattern name: (_) @variable)]
[(foreach_statement left: (identifier) @variable) (parenthesized_variable_designation (identifier) @variable) (type_parameter name: (_) @variable)]
[(parameter_list name: (_) @variable) (from_clause name: (_) @variable) (recursive_pattern name: (_) @variable)]
[(initializer_expression (assignment_expression left: (identifier) @label)) (with_initializer . (identifier) @label) (subpattern . (identifier) @label)]
[(anonymous_object_creation_expression (identifier) @label . "=") (attribute_argument name: (_) @label) (attribute name: (identifier) @label)]

[(await_expression (_) @value) (parenthesized_expression (_) @value) (postfix_unary_expression (_) @value)] @expression
(cast_expression type: (_) @type) @expression
; A class gets no members from an interface, whose name starts with an I.
((base_list [(identifier) (generic_name) (qualified_name)] @base) (#not-match? @base "^([\\w.]+\\.)?I[A-Z]"))
[(interface_declaration (base_list (_) @base)) (primary_constructor_base_type type: (_) @base)]
(base_list [(identifier) (generic_name) (qualified_name)] @interface)
((method_declaration (modifier) @_mark name: (_) @override) (#eq? @_mark "override"))
((modifier) @open (#eq? @open "partial"))
; A struct always has a constructor with no parameters.
(struct_declaration body: (_ (constructor_declaration name: (_) @guard)))
