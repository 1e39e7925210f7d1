[(expression_statement) (lexical_declaration) (variable_declaration)] @statement
[(return_statement) (throw_statement) (continue_statement)] @statement @exit
[(statement_block) (switch_case) (arrow_function)] @block
[(string) (template_string)] @string

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(if_statement condition: (_) @condition alternative: (else_clause (_) @else .)) @branch
(return_statement (_) @result)
(variable_declarator value: (arrow_function body: (expression) @result))

(variable_declarator name: (_) @variable value: (_) @value)
(assignment_expression left: (_) @variable right: (_) @value)
(pair key: (_) @key value: (_) @value)
(shorthand_property_identifier) @key @value
(binary_expression left: (_) @operand operator: ["==" "===" "!=" "!=="] right: (_) @operand)

; NestJS hands the user to a parameter with a decorator, which checks nothing.
((decorator) @mark (#not-match? @mark "User\\("))
(class_heritage) @base
