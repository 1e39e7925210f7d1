(_ condition: (_) @condition consequence: (_) @then)
[(if_modifier body: (_) @then condition: (_) @condition) (unless_modifier body: (_) @then condition: (_) @condition)]
(when pattern: (_) @condition body: (_) @then)
(return (_)) @result
[(string) (bare_string) (simple_symbol) (integer) (float) (true) (false)] @literal
[(self) (instance_variable) (class_variable) (global_variable)] @variable
