; A variable such as `$total` never stands for a definition, so each place of a name is listed.
[(primary_expression/name) @name (named_type (name) @name) (qualified_name (name) @name) (relative_name (name) @name)]
[(base_clause (name) @name) (class_interface_clause (name) @name) (use_declaration (name) @name) (namespace_use_clause . (name) @name)]
[(scoped_call_expression scope: (name) @name) (scoped_property_access_expression scope: (name) @name) (class_constant_access_expression . (name) @name)]
(binary_expression right: (name) @name)

(member_access_expression object: (_) @receiver name: (name) @name)
(nullsafe_member_access_expression object: (_) @receiver name: (name) @name)
(scoped_property_access_expression scope: (_) @receiver name: (variable_name (name) @name))
((class_constant_access_expression . (_) @receiver (name) @name .) (#not-eq? @name "class"))

(function_call_expression function: [(name) @name (qualified_name (name) @name)] arguments: (_) @arguments) @call
(member_call_expression object: (_) @receiver name: (name) @name arguments: (_) @arguments) @call
(nullsafe_member_call_expression object: (_) @receiver name: (name) @name arguments: (_) @arguments) @call
(scoped_call_expression scope: (_) @receiver name: (name) @name arguments: (_) @arguments) @call
(object_creation_expression [(name) @name (qualified_name (name) @name)] (arguments)? @arguments) @call
(attribute [(name) @name (qualified_name (name) @name)] parameters: (_)? @arguments) @call
(argument name: (_) @name (_) @value .) @keyword
[(argument (variadic_unpacking)) (variadic_placeholder)] @spread
