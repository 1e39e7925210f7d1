(package_clause name: (_) @package)
(_ pattern: (identifier) @variable type: (_)? @type value: (_)? @value)
[(parameter name: (_) @variable type: (_) @type) (class_parameter name: (_) @variable type: (_) @type)]
(function_definition name: (_) @variable return_type: (_)? @type)
[(lambda_expression parameters: (identifier) @variable) (binding name: (_) @variable) (enumerator . (identifier) @variable)]
[(tuple_pattern (identifier) @variable) (case_class_pattern (identifier) @variable)]

(parenthesized_expression (_) @value) @expression
(extends_clause type: (_) @base)
((function_definition (modifiers) @_mark name: (_) @override) (#match? @_mark "\\boverride\\b"))
(instance_expression (template_body) @foreign)
