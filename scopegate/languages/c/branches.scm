(_ condition: (_) @condition consequence: (_) @then)
(case_statement value: (_) @condition) @branch
(return_statement (_)) @result
[(string_literal) (char_literal) (number_literal) (true) (false)] @literal
