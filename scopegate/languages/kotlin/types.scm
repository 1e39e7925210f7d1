(package_header (qualified_identifier) @package)
(property_declaration (variable_declaration . (identifier) @variable .) (expression) @value)
(variable_declaration . (identifier) @variable [(user_type) (nullable_type)]? @type)
(parameter . (identifier) @variable [(user_type) (nullable_type)]? @type)
(class_parameter (identifier) @variable ":" . [(user_type) (nullable_type)] @type)
(function_declaration name: (_) @variable (function_value_parameters) . [(user_type) (nullable_type)] @type)
[(function_declaration name: (_) @variable) (type_parameter (identifier) @variable) (catch_block (identifier) @variable)]

(parenthesized_expression (_) @value) @expression
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base) (explicit_delegation (user_type) @base)])
((function_declaration (modifiers (member_modifier) @_mark) name: (_) @override) (#eq? @_mark "override"))
[(object_literal) (lambda_literal)] @foreign
