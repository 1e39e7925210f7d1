(_ condition: (_) @condition consequence: (_) @then)
(_ (switch_label) @condition) @branch
(return_statement (_)) @result
[(string_literal) (character_literal) (decimal_integer_literal) (decimal_floating_point_literal) (true) (false)] @literal
(this) @variable
