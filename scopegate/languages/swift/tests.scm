; A call is written `(_ . NAME . (call_suffix))`, which compiles far faster than naming its node.

; XCTest runs a class's methods that start with `test`, unless they take arguments or it cannot see them.
((_ declaration_kind: ["class" "extension"]
  body: (_ (_ (modifiers)? @_modifiers "func" . (simple_identifier) @test . [(throws) (function_body)])))
  (#match? @test "^test") (#not-match? @_modifiers "\\b(private|fileprivate|static|class)\\b"))
((attribute (user_type (type_identifier) @test .)) (#eq? @test "Test"))

((_ . (simple_identifier) @_name . (call_suffix)) @assertion
  (#match? @_name "^(XCT(Assert\\w*|Unwrap|Fail)|assert\\w*|expect([A-Z]\\w*)?|verify|fail|confirmation)$"))
((macro_invocation (simple_identifier) @_name) @assertion (#any-of? @_name "expect" "require"))
((_ . (navigation_expression) @_name . (call_suffix)) @assertion (#eq? @_name "Issue.record"))
((_ . (simple_identifier) @_name . (call_suffix (lambda_literal) @exercised)) (#eq? @_name "confirmation"))

((_ . (simple_identifier) @_name . (call_suffix)) @mark.always (#eq? @_name "XCTSkip"))
((_ . (simple_identifier) @_name (call_suffix (value_arguments . (value_argument value: (boolean_literal "true"))))) @mark.always
  (#eq? @_name "XCTSkipIf"))
((_ . (simple_identifier) @_name (call_suffix (value_arguments . (value_argument value: (boolean_literal "false"))))) @mark.always
  (#eq? @_name "XCTSkipUnless"))
((_ . (simple_identifier) @_name . (call_suffix)) @mark.sometimes (#any-of? @_name "XCTSkipIf" "XCTSkipUnless"))
((_ . (simple_identifier) @_name . (call_suffix)) @mark.may_fail (#any-of? @_name "XCTExpectFailure" "withKnownIssue"))
((_ . (navigation_expression) @_name . (call_suffix)) @mark.always (#eq? @_name "Test.cancel"))

; A trait counts only in `@Test` or `@Suite`: views have a `.disabled` too.
((_ . (user_type (type_identifier) @_macro .)
  (_ . (_) @_trait (call_suffix (value_arguments (value_argument name: (_) value: (boolean_literal "true"))))) @mark.always)
  (#any-of? @_macro "Test" "Suite") (#match? @_trait "^\\w*\\.disabled$"))
((_ . (user_type (type_identifier) @_macro .)
  (_ . (_) @_trait (call_suffix (value_arguments (value_argument name: (_) value: (boolean_literal "false"))))) @mark.always)
  (#any-of? @_macro "Test" "Suite") (#match? @_trait "^\\w*\\.enabled$"))
((_ . (user_type (type_identifier) @_macro .)
  (_ . (_) @_trait (call_suffix [(value_arguments . (value_argument name: (_))) (lambda_literal)])) @mark.sometimes)
  (#any-of? @_macro "Test" "Suite") (#match? @_trait "^\\w*\\.(disabled|enabled)$"))
((_ . (user_type (type_identifier) @_macro .) (_ . (_) @_trait (call_suffix)) @mark.always)
  (#any-of? @_macro "Test" "Suite") (#match? @_trait "^\\w*\\.disabled$"))
((control_transfer_statement) @mark.leaves (#eq? @mark.leaves "return"))

((_ . (user_type (type_identifier) @_macro .) [(array_literal) (dictionary_literal)] @table) (#eq? @_macro "Test"))
((property_declaration (pattern) @_name value: (array_literal) @table) (#match? @_name "[cC]ases$"))

[(if_statement) (guard_statement) (switch_entry) (catch_block)] @condition
[(function_declaration) (lambda_literal)] @closure
(if_statement "if" . condition: (boolean_literal "false") . (statements) @muted)
