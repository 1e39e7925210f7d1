(if_expression condition: (_) @condition consequence: (_) @then)
(case_clause pattern: (_) @condition) @branch
(return_expression (_)) @result
[(string) (character_literal) (integer_literal) (floating_point_literal) (boolean_literal)] @literal
