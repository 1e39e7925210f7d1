[(expression_statement) (local_declaration_statement) (arrow_expression_clause)] @statement
[(return_statement) (throw_statement) (continue_statement)] @statement @exit
[(block) (switch_section) (lambda_expression)] @block
[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression)] @string

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement condition: (_) @condition alternative: (_) @else) @branch
(binary_expression left: (_) @condition right: (throw_expression) @else @statement @exit) @branch
(return_statement (_) @result)
(arrow_expression_clause (_) @result)

(variable_declarator name: (_) @variable (_) @value .)
(assignment_expression left: (_) @variable right: (_) @value)
(argument name: (_) @key (_) @value .)
; Only a `binary_expression` has these operators, and a pattern that names it is slow to compile.
(_ left: (_) @operand operator: ["==" "!="] right: (_) @operand)
((member_access_expression expression: (_) @operand name: (identifier) @_name) (#eq? @_name "Equals"))

(attribute) @mark
(base_list (_) @base)
