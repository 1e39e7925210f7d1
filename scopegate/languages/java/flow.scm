[(expression_statement) (local_variable_declaration)] @statement
[(return_statement) (throw_statement) (continue_statement)] @statement @exit
[(block) (constructor_body) (lambda_expression) (switch_block_statement_group)] @block
(string_literal) @string

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement condition: (_) @condition alternative: (_) @else) @branch
(return_statement (_) @result)

(variable_declarator name: (_) @variable value: (_) @value)
(assignment_expression left: (_) @variable right: (_) @value)
(binary_expression left: (_) @operand operator: ["==" "!="] right: (_) @operand)
((method_invocation object: (_) @operand name: (_) @_name arguments: (argument_list (_) @operand)) (#eq? @_name "equals"))

[(annotation) (marker_annotation)] @mark
(superclass (_) @base)
