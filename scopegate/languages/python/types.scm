(assignment left: (identifier) @variable type: (_)? @type right: (_)? @value)
((assignment left: (attribute object: (_) @_self attribute: (_) @field) type: (_)? @type right: (_)? @value) (#any-of? @_self "self" "cls"))
(typed_parameter . (identifier) @variable type: (_) @type)
(typed_default_parameter name: (_) @variable type: (_) @type)
(function_definition name: (_) @variable return_type: (_)? @type)
[(parameters (identifier) @variable) (lambda_parameters (identifier) @variable) (default_parameter name: (_) @variable)]
[(for_statement left: (identifier) @variable) (for_in_clause left: (identifier) @variable) (named_expression name: (_) @variable)]
[(pattern_list (identifier) @variable) (tuple_pattern (identifier) @variable) (list_pattern (identifier) @variable)]
[(list_splat_pattern (identifier) @variable) (dictionary_splat_pattern (identifier) @variable) (class_definition name: (_) @variable)]
[(as_pattern_target (identifier) @variable) (as_pattern_target (_ (identifier) @variable)) (case_pattern (dotted_name . (identifier) @variable .))]
[(keyword_pattern . (identifier) @label) (assignment left: (attribute attribute: (_) @label))]

[(await (_) @value) (parenthesized_expression (_) @value)] @expression
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))
((function_definition name: (_) @open) (#any-of? @open "__getattr__" "__getattribute__" "__new__"))
((keyword_argument name: (_) @open) (#eq? @open "metaclass"))
((call function: (identifier) @open) (#eq? @open "setattr"))
(class_definition) @foreign
((with_statement (with_clause) @_clause) @guard (#match? @_clause "TypeError|AttributeError|NameError"))
((try_statement (except_clause . (_) @_caught)) @guard (#match? @_caught "TypeError|AttributeError|NameError"))
; The receiver may be of a subtype here.
((if_statement condition: (_) @_test consequence: (_) @guard) (#match? @_test "^isinstance\\("))
