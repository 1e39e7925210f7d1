(property_declaration name: (pattern bound_identifier: (_) @variable) (type_annotation (_) @type)? value: (_)? @value)
(parameter (simple_identifier) @variable . ":" . (_) @type)
(_ bound_identifier: (_) @variable)
[(lambda_parameter (simple_identifier) @variable) (pattern (simple_identifier) @variable) (type_parameter (type_identifier) @variable)]
(_ "func" . name: (simple_identifier) @variable)
(_ "func" . name: (simple_identifier) @variable "->" . (_) @type)
[(value_argument_label (_) @label) (parameter external_name: (_) @label) (prefix_expression "." target: (simple_identifier) @label)]

(inheritance_specifier inherits_from: (_) @base)
((_ (modifiers (member_modifier) @_mark) "func" . name: (simple_identifier) @override) (#eq? @_mark "override"))
((attribute) @open (#match? @open "dynamicMemberLookup"))
