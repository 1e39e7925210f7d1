(if_statement condition: (_) @condition . (statements) @then)
(guard_statement condition: (_) @condition (statements) @then)
(ternary_expression condition: (_) @condition if_true: (_) @then)
(switch_entry (switch_pattern) @condition (statements) @then)
(control_transfer_statement result: (_)) @result
[(line_string_literal) (multi_line_string_literal) (integer_literal) (real_literal) (boolean_literal)] @literal
(self_expression) @variable
