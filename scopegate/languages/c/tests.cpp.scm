((function_definition !type declarator: (function_declarator parameters: (parameter_list (parameter_declaration) @mark.always)))
  (#match? @mark.always "^DISABLED_"))

; Catch2 hides a test by its tags, and doctest by a decorator.
((call_expression function: (identifier) @_macro arguments: (argument_list (string_literal) (string_literal) @mark.always))
  (#match? @_macro "TEST_CASE|SCENARIO") (#match? @mark.always "\\[(\\.|!hide)"))
((call_expression function: (identifier) @_macro arguments: (argument_list (string_literal) (string_literal) @mark.may_fail))
  (#match? @_macro "TEST_CASE|SCENARIO") (#match? @mark.may_fail "\\[!(mayfail|shouldfail)"))
((call_expression function: (qualified_identifier) @_name arguments: (argument_list . (_) @_condition)) @mark.sometimes
  (#eq? @_name "doctest::skip") (#not-eq? @_condition "true"))
((call_expression function: (qualified_identifier) @_name) @mark.always (#eq? @_name "doctest::skip"))
((call_expression function: (qualified_identifier) @_name) @mark.may_fail (#any-of? @_name "doctest::may_fail" "doctest::should_fail"))

((call_expression function: [(identifier) (qualified_identifier)] @_name arguments: (_) @table) (#match? @_name "^((::)?testing::)?Values$|^GENERATE$"))
((init_declarator declarator: (_) @_name value: (initializer_list) @table) (#match? @_name "[cC]ases(\\[\\w*\\])?$"))

(catch_clause) @condition
(lambda_expression) @closure
