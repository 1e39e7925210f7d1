((modifiers (_ name: (_) @test)) (#match? @test "(^|\\.)(\\w*Test|TestFactory|TestTemplate|Theory)$"))
((modifiers (_ name: (_) @helper)) (#match? @helper "(^|\\.)((Before|After)\\w*|DataProvider)$"))
(method_declaration (modifiers "private" @helper))
; JUnit 3 goes by a method's name. A class in which the method before or after it has @Test is not JUnit 3.
((class_declaration superclass: (_) body: (_ (method_declaration (modifiers "public") name: (_) @test parameters: (_) @_parameters)))
  (#match? @test "^test") (#eq? @_parameters "()"))
(((method_declaration (modifiers) @_other) . [(line_comment) (block_comment)]? . (method_declaration (modifiers) @helper name: (_) @_name))
  (#match? @_other "@Test\\b") (#not-match? @helper "@") (#match? @_name "^test"))
(((method_declaration (modifiers) @helper name: (_) @_name) . [(line_comment) (block_comment)]? . (method_declaration (modifiers) @_other))
  (#match? @_other "@Test\\b") (#not-match? @helper "@") (#match? @_name "^test"))
; TestNG runs every public method of an annotated class.
((class_declaration (modifiers (_ name: (_) @_name)) body: (_ (method_declaration (modifiers "public") type: (void_type) @test)))
  (#eq? @_name "Test"))
((class_body (class_declaration . name: (_) @hidden)))
((class_body (class_declaration (modifiers) @_modifiers name: (_) @hidden)) (#not-match? @_modifiers "Nested|static|abstract"))

; A call that only groups assertions is none itself.
(assert_statement) @assertion
((method_invocation name: (_) @_name) @assertion
  (#match? @_name "^((assert|verify|expect|andExpect)([A-Z_]\\w*)?|fail|failBecause\\w+|should)$")
  (#not-match? @_name "^(assertAll|assertSoftly)$"))
((method_invocation name: (_) @_name arguments: (_) @_arguments) @assertion (#eq? @_name "assertAll") (#not-match? @_arguments "->"))
((annotation name: (_) @_name arguments: (_ (element_value_pair key: (_) @_key) @assertion))
  (#match? @_name "Test$") (#any-of? @_key "expected" "expectedExceptions"))
((throw_statement (object_creation_expression type: (_) @_type)) @assertion (#match? @_type "^Assertion(Failed)?Error$"))

((modifiers (_ name: (_) @_name) @mark.always) (#match? @_name "(^|\\.)(Disabled|Ignore)$"))
((modifiers (_ name: (_) @_name) @mark.sometimes) (#match? @_name "(^|\\.)(Disabled|Enabled)[A-Z]\\w*$"))
((modifiers (_ name: (_) @_name) @mark.may_fail) (#match? @_name "(^|\\.)ExpectedToFail$"))
((modifiers (_ name: (_) @_name) @mark.perhaps) (#match? @_name "(^|\\.)(Skip|Flaky|Quarantine|Ignore)\\w*$"))
((annotation name: (_) @_name arguments: (_ (element_value_pair key: (_) @_key value: (_) @_value))) @mark.always
  (#match? @_name "Test$") (#any-of? @_key "enabled" "invocationCount") (#any-of? @_value "false" "0"))
((annotation name: (_) @_name arguments: (_ (element_value_pair key: (_) @_key value: (_) @_value))) @mark.sometimes
  (#match? @_name "Test$") (#eq? @_key "enabled") (#not-eq? @_value "true"))
((method_invocation name: (_) @_name arguments: (_ (false))) @mark.always (#eq? @_name "assumeTrue"))
((method_invocation name: (_) @_name arguments: (_ (true))) @mark.always (#eq? @_name "assumeFalse"))
((method_invocation name: (_) @_name) @mark.sometimes (#match? @_name "^assum(e(True|False|That\\w*|NotNull|NoException)|ingThat)$"))
((method_invocation object: (_) @_object name: (_) @_name) @mark.always (#eq? @_name "abort") (#match? @_object "Assumptions$"))
((method_invocation !object name: (_) @_name arguments: (_ (string_literal))) @mark.always (#eq? @_name "abort"))
((throw_statement (object_creation_expression type: (_) @_type)) @mark.always
  (#match? @_type "(^|\\.)(Skip|TestAborted|AssumptionViolated)Exception$"))
((return_statement) @mark.leaves (#match? @mark.leaves "^return\\s*;"))

((annotation name: (_) @_name arguments: (_ [(element_value_array_initializer) @table (string_literal) @case]))
  (#match? @_name "(^|\\.)CsvSource$"))
((annotation name: (_) @_name arguments: (_ (element_value_pair key: (_) @_key value: (element_value_array_initializer) @table)))
  (#match? @_name "(^|\\.)(Csv|Value)Source$") (#not-eq? @_key "nullValues"))
((annotation name: (_) @_name arguments: (_ (element_value_pair value: (_) @case)))
  (#match? @_name "(^|\\.)ValueSource$") (#not-match? @case "^\\{"))
((method_invocation object: (_) @_object name: (_) @_name) @case (#eq? @_object "Arguments") (#any-of? @_name "of" "arguments"))
((method_invocation !object name: (_) @_name) @case (#eq? @_name "arguments"))
((array_creation_expression type: (_) @_type value: (array_initializer . (array_initializer)) @table) (#eq? @_type "Object"))

[(if_statement) (switch_block_statement_group) (switch_rule) (catch_clause)] @condition
[(lambda_expression) (method_declaration)] @closure
((if_statement condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\(\\s*false\\s*(\\)|&&)"))
; A failed assertion is an Error, which `catch (Exception e)` lets through.
((_ body: (block) @handled (catch_clause (catch_formal_parameter (catch_type) @_types)) @handler)
  (#match? @_types "\\b(Throwable|(Assertion(Failed)?)?Error)\\b"))
(throw_statement) @rethrow
