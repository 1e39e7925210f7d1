[(expression_statement) (assert_statement) (delete_statement)] @statement
[(return_statement) (raise_statement) (continue_statement)] @statement @exit
(block) @block
(string) @string

(if_statement condition: (_) @condition consequence: (_) @then) @branch
(elif_clause condition: (_) @condition consequence: (_) @then) @branch
(if_statement condition: (_) @condition consequence: (_) . alternative: (else_clause body: (_) @else)) @branch
(assert_statement . (_) @condition) @branch @else @exit
(return_statement (_) @result)

(assignment left: (_) @variable right: (_) @value)
(keyword_argument name: (_) @key value: (_) @value)
(pair key: (_) @key value: (_) @value)
(comparison_operator (_) @operand)

(decorator) @mark
; FastAPI: a parameter's type may stand for a dependency.
((typed_parameter type: (_) @mark) (#match? @mark "^Current\\w+$|^\\w+Dep$"))
(class_definition superclasses: (argument_list [(identifier) (attribute)] @base))
