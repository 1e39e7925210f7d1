((annotation [(user_type) @test (constructor_invocation (user_type) @test)]) (#match? @test "(^|\\.)(\\w*Test|TestFactory|TestTemplate|Theory)$"))
((annotation [(user_type) @helper (constructor_invocation (user_type) @helper)]) (#match? @helper "(^|\\.)((Before|After)\\w*|DataProvider)$"))
(function_declaration (modifiers (visibility_modifier "private") @helper))
; JUnit 3 goes by a function's name.
((class_declaration (delegation_specifiers (_ (constructor_invocation (user_type) @_base))) (class_body (function_declaration name: (_) @test)))
  (#match? @_base "TestCase$") (#match? @test "^test"))

; A call that only groups assertions is none itself. The grammar reads `shouldThrow<T> { }` as two comparisons.
((call_expression . [(identifier) @_name (navigation_expression (identifier) @_name .)] [(value_arguments) (annotated_lambda)]) @assertion
  (#match? @_name "^((assert|verify|coVerify|expect|andExpect)([A-Z_]\\w*)?|should[A-Z]\\w*|fail)$")
  (#not-match? @_name "^(assertAll|assertSoftly|expect)$"))
((binary_expression left: (binary_expression left: [(identifier) @_name (navigation_expression (identifier) @_name .)] "<") ">") @assertion
  (#match? @_name "^(assert|should|expect)[A-Z]"))
((infix_expression . (_) . (identifier) @_name . (_) @_expected .) @assertion (#match? @_name "^should([A-Z]|$)") (#not-match? @_expected "^\\{"))
((constructor_invocation (user_type) @_name (value_arguments (value_argument . (identifier) @_key "=") @assertion))
  (#match? @_name "Test$") (#any-of? @_key "expected" "expectedExceptions"))
((throw_expression) @assertion (#match? @assertion "^throw\\s+Assertion(Failed)?Error\\b"))

((annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]) @mark.always (#match? @_name "(^|\\.)(Disabled|Ignored?)$"))
((annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]) @mark.sometimes (#match? @_name "(^|\\.)(Disabled|Enabled)[A-Z]\\w*$"))
((annotation [(user_type) @_name (constructor_invocation (user_type) @_name)]) @mark.perhaps (#match? @_name "(^|\\.)(Skip|Flaky|Quarantine|Ignore)\\w*$"))
((constructor_invocation (user_type) @_name (value_arguments (value_argument . (identifier) @_key "=" (_) @_value) @mark.always))
  (#match? @_name "Test$") (#any-of? @_key "enabled" "invocationCount") (#any-of? @_value "false" "0"))
((call_expression . (navigation_expression (identifier) @_name .) (value_arguments (value_argument . (identifier) @_key "=" (_) @_value) @mark.always))
  (#eq? @_name "config") (#eq? @_key "enabled") (#eq? @_value "false"))
((call_expression . (navigation_expression (identifier) @_name .) (value_arguments (value_argument . (identifier) @_key "=" (_) @_value) @mark.sometimes))
  (#eq? @_name "config") (#match? @_key "^enabled") (#not-eq? @_value "true"))
; Kotest skips a test whose runner starts with `x` or whose title starts with `!`, and focuses on one with `f` or `f:`.
((call_expression . (identifier) @_runner @mark.always (value_arguments . (value_argument . (string_literal))))
  (#match? @_runner "(?i)^x(test|it|should|then|scenario|expect|describe|context|given|when|and|feature)$"))
((call_expression . (identifier) @_runner @mark.focus (value_arguments . (value_argument . (string_literal))))
  (#match? @_runner "^f(test|it|should|describe|context)$"))
((call_expression . [(string_literal) @mark.always (call_expression (value_arguments . (value_argument . (string_literal) @mark.always)))] (annotated_lambda))
  (#match? @mark.always "^\"!"))
((call_expression . [(string_literal) @mark.focus (call_expression (value_arguments . (value_argument . (string_literal) @mark.focus)))] (annotated_lambda))
  (#match? @mark.focus "^\"f:"))
((call_expression . (_) @_name (value_arguments (value_argument) @_value)) @mark.always (#match? @_name "^(\\w+\\.)*assumeTrue$") (#eq? @_value "false"))
((call_expression . (_) @_name (value_arguments (value_argument) @_value)) @mark.always (#match? @_name "^(\\w+\\.)*assumeFalse$") (#eq? @_value "true"))
((call_expression . [(identifier) @_name (navigation_expression (identifier) @_name .)]) @mark.sometimes
  (#match? @_name "^assum(e(True|False|That\\w*|NotNull|NoException)|ingThat)$"))
((call_expression . (navigation_expression) @_name) @mark.always (#match? @_name "^(\\w+\\.)*Assumptions\\.abort$"))
((throw_expression) @mark.always (#match? @mark.always "^throw\\s+[\\w.]*(Skip|TestAborted|AssumptionViolated)Exception\\b"))
((return_expression) @mark.leaves (#match? @mark.leaves "^return(@(runTest|runBlocking|test|it|should))?$"))

((constructor_invocation (user_type) @_name (value_arguments (value_argument . (string_literal) @case))) (#match? @_name "(^|\\.)CsvSource$"))
((constructor_invocation (user_type) @_name (value_arguments (value_argument (collection_literal) @table))) (#match? @_name "(^|\\.)(Csv|Value)Source$"))
((call_expression . (_) @_name (value_arguments)) @case (#any-of? @_name "Arguments.of" "Arguments.arguments" "arguments" "row"))

[(if_expression) (when_entry) (catch_block)] @condition
(binary_expression "?:") @condition
[(anonymous_function) (function_declaration)] @closure
((if_expression condition: (_) @_condition . (_) @muted) (#match? @_condition "^false\\s*($|&&)"))
; A failed assertion is an Error, which `catch (e: Exception)` lets through.
((try_expression (block) @handled (catch_block (user_type) @_type) @handler) (#match? @_type "\\b(Throwable|(Assertion(Failed)?)?Error)$"))
((block (call_expression . (identifier) @_name (annotated_lambda) @muted)) (#eq? @_name "runCatching"))
(throw_expression) @rethrow
