(_ condition: (_) @condition consequence: (_) @then)
(switch_section . (constant_pattern) @condition) @branch
(switch_expression_arm . (_) @condition) @branch
(return_statement (_)) @result
[(string_literal) (verbatim_string_literal) (raw_string_literal) (character_literal)] @literal
[(integer_literal) (real_literal) (boolean_literal)] @literal
