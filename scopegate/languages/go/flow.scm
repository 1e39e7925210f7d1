[(expression_statement) (short_var_declaration) (assignment_statement) (var_declaration)] @statement
[(return_statement) (continue_statement)] @statement @exit
[(block) (expression_case)] @block
[(interpreted_string_literal) (raw_string_literal)] @string

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement condition: (_) @condition alternative: (_) @else) @branch
(return_statement (expression_list . (_) @result))

(short_var_declaration left: (_) @variable right: (_) @value)
(assignment_statement left: (_) @variable right: (_) @value)
(keyed_element key: (_) @key value: (_) @value)
(binary_expression left: (_) @operand operator: ["==" "!="] right: (_) @operand)
