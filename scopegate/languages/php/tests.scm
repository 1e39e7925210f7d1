((method_declaration name: (_) @test) (#match? @test "^test"))
((attribute [(name) @test (qualified_name (name) @test)]) (#eq? @test "Test"))
((declaration_list (comment) @test) (#match? @test "^/\\*\\*(?s:.*)[\\s*]@test\\b"))
(method_declaration (visibility_modifier ["private" "protected"]) @helper)

([(member_call_expression name: (_) @_name) (scoped_call_expression name: (_) @_name) (function_call_expression function: (_) @_name)] @assertion
  (#match? @_name "^(assert\\w*|expects?|expect(Exception|Output)\\w*|should(Not)?(Receive|HaveReceived|HaveBeenCalled))$"))
([(member_call_expression object: (_) @_self name: (_) @_name) (scoped_call_expression scope: (_) @_self name: (_) @_name)] @assertion
  (#eq? @_name "fail") (#any-of? @_self "$this" "self" "static" "Assert" "test()"))
((member_call_expression object: (_) @_test name: (_) @_name arguments: (_) @assertion)
  (#any-of? @_name "throws" "throwsIf" "throwsUnless") (#match? @_test "^(it|test)\\s*\\("))
((member_call_expression object: (_) @_before "->" @link name: (_) @_name) (#match? @_name "^assert") (#match? @_before "->assert"))
((member_call_expression object: (_) @_before "->" @link name: (_) @_name) (#eq? @_name "and") (#match? @_before "^expect\\("))

([(member_call_expression name: (_) @_name) (scoped_call_expression name: (_) @_name)] @mark.always
  (#match? @_name "(?i)^markTest(Skipped|Incomplete)$"))
((attribute [(name) @_name (qualified_name (name) @_name)]) @mark.sometimes
  (#match? @_name "^Requires(Php|Phpunit|OperatingSystem|Function|Method|Setting|EnvironmentVariable)"))
((comment) @mark.sometimes (#match? @mark.sometimes "^/\\*\\*(?s:.*)[\\s*]@requires\\b"))
(class_declaration (abstract_modifier) @mark.perhaps)
((return_statement) @mark.leaves (#match? @mark.leaves "^return\\s*;"))

; Pest's marks are chained to the test. A query or a collection has a `skip` and an `only` too.
((member_call_expression object: (_) @_test name: (_) @mark.none arguments: (_ . (argument (boolean) @_value)))
  (#eq? @mark.none "skip") (#match? @_value "(?i)false") (#match? @_test "^(it|test|arch|describe|beforeEach)\\s*\\("))
((member_call_expression object: (_) @_test name: (_) @mark.sometimes arguments: (_ (argument (_) @_value .)))
  (#eq? @mark.sometimes "skip") (#not-match? @_value "(?i)^(['\"]|<<<|true$)") (#match? @_test "^(it|test|arch|describe|beforeEach)\\s*\\("))
((member_call_expression object: (_) @_test name: (_) @mark.always)
  (#any-of? @mark.always "skip" "todo") (#match? @_test "^(it|test|arch|describe|beforeEach)\\s*\\("))
((member_call_expression object: (_) @_test name: (_) @mark.sometimes)
  (#match? @mark.sometimes "^(skip[A-Z]|onlyOn)") (#match? @_test "^(it|test|arch|describe|beforeEach)\\s*\\("))
((member_call_expression object: (_) @_test name: (_) @mark.focus)
  (#eq? @mark.focus "only") (#match? @_test "^(it|test|arch|describe|beforeEach)\\s*\\("))
((member_call_expression object: (_) @_test name: (_) @mark.may_fail)
  (#eq? @mark.may_fail "fails") (#match? @_test "^(it|test)\\s*\\("))
((function_call_expression function: (name) @mark.always arguments: (_ . (_ [(string) (encapsed_string)]) .)) (#eq? @mark.always "todo"))
((expression_statement (function_call_expression function: (name) @mark.always arguments: (_ . (_ [(string) (encapsed_string)]) .)))
  (#any-of? @mark.always "it" "test"))

((member_call_expression object: (_) @_test name: (_) @_name arguments: (_ (argument (array_creation_expression) @table)))
  (#eq? @_name "with") (#match? @_test "^(it|test|describe)\\s*\\("))
((function_call_expression function: (name) @_name arguments: (_ (argument (array_creation_expression) @table))) (#eq? @_name "dataset"))
((attribute [(name) @_name (qualified_name (name) @_name)]) @case (#any-of? @_name "TestWith" "TestWithJson"))
; A data provider is a public method that returns or yields rows of arguments.
(method_declaration (visibility_modifier "public") (static_modifier)
  body: (_ (return_statement (array_creation_expression (array_element_initializer (array_creation_expression) .)) @table)))
((method_declaration name: (_) @_name body: (_ (return_statement (array_creation_expression) @table))) (#match? @_name "(?i)provide"))
(yield_expression (array_element_initializer (array_creation_expression) .) @case)

[(if_statement) (case_statement) (catch_clause) (match_conditional_expression) (conditional_expression)] @condition
(binary_expression operator: ["&&" "||" "and" "or"]) @condition
[(anonymous_function body: (_) @closure) (method_declaration body: (_) @closure)]
((if_statement condition: (_ [(boolean) (integer)] @_condition) body: (_) @muted) (#match? @_condition "(?i)^(false|0)$"))
((try_statement body: (_) @handled (catch_clause type: (_ (_) @_caught)) @handler)
  (#match? @_caught "^\\\\?(Exception|RuntimeException|Throwable)$|(AssertionFailedError|ExpectationFailedException)$"))
(throw_expression) @rethrow
