(if_expression condition: (_) @condition consequence: (_) @then)
(match_arm pattern: (_) @condition value: (_) @then)
(return_expression (_)) @result
[(string_literal) (raw_string_literal) (char_literal) (integer_literal) (float_literal) (boolean_literal)] @literal
(self) @variable
