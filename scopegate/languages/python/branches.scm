(_ condition: (_) @condition consequence: (_) @then)
(conditional_expression . (_) @then . (_) @condition)
(case_clause . (_) @condition consequence: (_) @then)
(return_statement (_)) @result
[(string) (integer) (float) (true) (false)] @literal
