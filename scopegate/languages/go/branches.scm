(if_statement condition: (_) @condition consequence: (_) @then)
(expression_case value: (_) @condition) @branch
(return_statement (_)) @result
[(interpreted_string_literal) (raw_string_literal) (rune_literal) (int_literal) (float_literal) (true) (false)] @literal
