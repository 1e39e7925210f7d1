; Ruby has no node for a statement: it is whatever stands in a body.
(body_statement [(call) (assignment) (operator_assignment) (identifier)] @statement)
(block_body [(call) (assignment) (operator_assignment) (identifier)] @statement)
(then (_) @statement)
(else (_) @statement)
(program [(call) (assignment)] @statement)
[(return) (next)] @statement @exit
[(body_statement) (block_body) (then) (else)] @block
[(string) (heredoc_body)] @string

(if condition: (_) @condition consequence: (_) @then) @branch
(elsif condition: (_) @condition consequence: (_) @then) @branch
(if condition: (_) @condition alternative: (else) @else) @branch
(unless condition: (_) @condition consequence: (_) @else) @branch
(if_modifier body: (_) @then @statement condition: (_) @condition) @branch
(unless_modifier body: (_) @else @statement condition: (_) @condition) @branch
; Only a `binary` has these operators, and a pattern that names it is slow to compile.
(body_statement (_ left: (_) @condition operator: ["or" "||"] right: (call !receiver) @else @statement) @branch)
(return (argument_list . (_) @result .))
(method body: (body_statement [(call) (binary) (unary) (identifier) (true) (false)] @result .))
(method body: [(call) (binary) (unary) (identifier) (true) (false)] @result)

(assignment left: (_) @variable right: (_) @value)
(pair key: (_) @key value: (_)? @value)
(_ left: (_) @operand operator: ["==" "!="] right: (_) @operand)

(superclass (_) @base)
((call !receiver method: (identifier) @_verb arguments: (argument_list (constant) @base)) (#eq? @_verb "include"))
