(formal_parameters (identifier) @variable)
(field_definition property: (_) @variable value: (_) @value)
(class_heritage (_) @base)
(call_expression function: (_) @guard (optional_chain))
