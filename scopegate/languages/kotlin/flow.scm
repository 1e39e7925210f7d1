; Kotlin has no node for a statement: it is whatever stands in a body.
(block [(call_expression) (property_declaration) (assignment)] @statement)
(lambda_literal [(call_expression) (property_declaration) (assignment)] @statement)
[(return_expression) (throw_expression)] @statement @exit
[(block) (lambda_literal)] @block
[(string_literal) (multiline_string_literal)] @string

(if_expression condition: (_) @condition . ")" . (_) @then) @branch
(if_expression condition: (_) @condition "else" . (_) @else) @branch
(binary_expression left: (_) @condition right: (throw_expression) @else) @branch
(return_expression (_) @result)
(function_body "=" (_) @result @statement)

(property_declaration (variable_declaration . (identifier) @variable) "=" (_) @value)
(value_argument (identifier) @key "=" (_) @value .)
(binary_expression left: (_) @operand operator: ["==" "!="] right: (_) @operand)

(annotation) @mark
(delegation_specifier) @base
