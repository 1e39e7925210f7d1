(expression_statement) @statement
[(return_statement) (continue_statement) (exit_statement)] @statement @exit
(throw_expression) @exit
[(compound_statement) (case_statement)] @block
[(string) (encapsed_string) (heredoc) (nowdoc)] @string

(if_statement condition: (_) @condition body: (_) @then) @branch
(else_if_clause condition: (_) @condition body: (_) @then) @branch
(if_statement condition: (_) @condition body: (_) . alternative: (else_clause body: (_) @else)) @branch
(binary_expression left: (_) @condition right: (throw_expression) @else @statement) @branch
(return_statement (_) @result)

(assignment_expression left: (_) @variable right: (_) @value)
(array_element_initializer . (_) @key . (_) @value)
(argument name: (_) @key (_) @value .)
(binary_expression left: (_) @operand operator: ["==" "===" "!=" "!=="] right: (_) @operand)

(attribute) @mark
(base_clause (_) @base)
