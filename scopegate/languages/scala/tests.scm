((annotation name: (_) @test) (#match? @test "(^|\\.)(\\w*Test|TestFactory|TestTemplate|Theory)$"))
((annotation name: (_) @helper) (#match? @helper "(^|\\.)((Before|After)\\w*|DataProvider)$"))
((function_definition (modifiers (access_modifier) @helper)) (#eq? @helper "private"))
; JUnit 3 goes by a method's name.
((class_definition extend: (_) @_base body: (_ (function_definition name: (_) @test))) (#match? @_base "TestCase\\b") (#match? @test "^test"))

; A call that only groups assertions is none itself.
((call_expression function: [(identifier) @_name (_ field: (_) @_name) (generic_function function: [(identifier) @_name (_ field: (_) @_name)])]) @assertion
  (#match? @_name "^((assert|verify|expect|intercept|andExpect|should|must)([A-Z_]\\w*)?|fail)$")
  (#not-match? @_name "^(assertAll|assertSoftly)$"))
; After `should`, a title or a block declares tests.
((infix_expression operator: (_) @_name right: (_) @_expected) @assertion
  (#match? @_name "^(should|must)$") (#not-match? @_expected "^(\\{|\\w*\")"))
((infix_expression operator: (_) @_name) @assertion (#match? @_name "^(should|must)[A-Z_]"))
((annotation name: (_) @_name arguments: (_ (assignment_expression left: (_) @_key) @assertion))
  (#match? @_name "Test$") (#any-of? @_key "expected" "expectedExceptions"))
((throw_expression) @assertion (#match? @assertion "^throw\\s+new\\s+Assertion(Failed)?Error\\b"))

((annotation name: (_) @_name) @mark.always (#match? @_name "(^|\\.)(Disabled|Ignore|IgnoreSuite|DoNotDiscover)$"))
((annotation name: (_) @_name) @mark.sometimes (#match? @_name "(^|\\.)(Disabled|Enabled)[A-Z]\\w*$"))
((annotation name: (_) @_name) @mark.perhaps (#match? @_name "(^|\\.)(Skip|Flaky|Quarantine|Ignore)\\w*$"))
((annotation name: (_) @_name arguments: (_ (assignment_expression left: (_) @_key right: (_) @_value))) @mark.always
  (#match? @_name "Test$") (#any-of? @_key "enabled" "invocationCount") (#any-of? @_value "false" "0"))
((call_expression function: (_) @_name arguments: (arguments . (_) @_value)) @mark.always (#match? @_name "^(\\w+\\.)*assume(True)?$") (#eq? @_value "false"))
((call_expression function: (_) @_name arguments: (arguments . (_) @_value)) @mark.always (#match? @_name "^(\\w+\\.)*assumeFalse$") (#eq? @_value "true"))
((call_expression function: (_) @_name) @mark.sometimes (#match? @_name "^(\\w+\\.)*assum(e(True|False|That\\w*|NotNull|NoException)?|ingThat)$"))
((call_expression function: (_) @_name) @mark.always (#match? @_name "^(cancel|(\\w+\\.)*Assumptions\\.abort)$"))
((throw_expression) @mark.always (#match? @mark.always "^throw\\s+new\\s+[\\w.]*(Skip|TestAborted|AssumptionViolated)Exception\\b"))
((return_expression) @mark.leaves (#match? @mark.leaves "^return\\s*(\\(\\))?$"))

; ScalaTest writes `ignore` in place of `test`, `it` or `in`.
((call_expression function: (_ function: (identifier) @mark.always arguments: (_))) (#eq? @mark.always "ignore"))
((infix_expression operator: (_) @mark.always) (#eq? @mark.always "ignore"))
((infix_expression left: (identifier) @mark.always right: [(string) (interpolated_string_expression)]) (#eq? @mark.always "ignore"))
([
  (block (identifier) @mark.always)
  (indented_block (identifier) @mark.always)
  (if_expression consequence: (identifier) @mark.always)
  (call_expression function: (call_expression) arguments: (arguments . (identifier) @mark.always .))
] (#eq? @mark.always "pending"))
((infix_expression operator: (_) @_word right: (_) @mark.always) (#any-of? @_word "is" "in") (#match? @mark.always "^\\(?\\s*pending\\s*\\)?$"))
((call_expression function: (identifier) @mark.may_fail) (#eq? @mark.may_fail "pendingUntilFixed"))

; MUnit's options follow a title, or are tags.
((field_expression value: (_) @_title field: (_) @mark.always) (#match? @_title "^\"") (#any-of? @mark.always "ignore" "pending"))
((field_expression value: (_) @_title field: (_) @mark.focus) (#match? @_title "^\"") (#eq? @mark.focus "only"))
((field_expression value: (_) @_title field: (_) @mark.may_fail) (#match? @_title "^\"") (#any-of? @mark.may_fail "fail" "flaky"))
((call_expression function: (_ field: (_) @_name) arguments: (arguments (_) @mark.always)) (#eq? @_name "tag") (#match? @mark.always "^(munit\\.)?Ignore$"))
([(function_definition name: (_) @_name body: (_) @_value) (val_definition pattern: (_) @_name value: (_) @_value)] @mark.always
  (#eq? @_name "munitIgnore") (#eq? @_value "true"))

((call_expression function: (identifier) @_name arguments: (arguments) @table) (#eq? @_name "Table"))
((annotation name: (_) @_name arguments: (_ [(call_expression arguments: (_) @table) (_ right: (call_expression arguments: (_) @table))]))
  (#match? @_name "(^|\\.)(Csv|Value)Source$"))

[(if_expression) (case_clause)] @condition
[(lambda_expression) (function_definition)] @closure
((if_expression condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\(?\\s*false\\s*(\\)?$|&&)"))
; A failed assertion is an Error in JUnit and MUnit, so `case e: Exception` does not count.
((try_expression body: (_) @handled (catch_clause [(_ pattern: (_) @_caught) @handler (_ (case_clause pattern: (_) @_caught) @handler)]))
  (#match? @_caught "^\\w+$|^NonFatal\\b|\\b(Throwable|TestFailedException|(Assertion(Failed)?)?Error)$"))
((block (call_expression function: (identifier) @_name arguments: (_) @muted)) (#eq? @_name "Try"))
(throw_expression) @rethrow
