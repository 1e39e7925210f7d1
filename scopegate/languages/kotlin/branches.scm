(if_expression condition: (_) @condition . (_) @then)
(when_entry condition: (_) @condition (_) @then .)
(return_expression (_)) @result
[(string_literal) (multiline_string_literal) (character_literal) (number_literal) (float_literal)] @literal
((identifier) @literal (#any-of? @literal "true" "false"))
(this_expression) @variable
