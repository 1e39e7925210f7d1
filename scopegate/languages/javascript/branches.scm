(_ condition: (_) @condition consequence: (_) @then)
(switch_case value: (_) @condition) @branch
(return_statement (_)) @result
[(string) (template_string) (number) (true) (false)] @literal
(this) @variable
