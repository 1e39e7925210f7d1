[(if_statement condition: (_) @condition body: (_) @then) (else_if_clause condition: (_) @condition body: (_) @then)]
(conditional_expression condition: (_) @condition body: (_) @then)
(case_statement value: (_) @condition) @branch
(match_conditional_expression conditional_expressions: (_) @condition return_expression: (_) @then)
(return_statement (_)) @result
[(string) (encapsed_string) (integer) (float) (boolean)] @literal
(variable_name) @variable
