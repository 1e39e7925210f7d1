((function_declaration name: (_) @test) (#match? @test "^(Test(?!Main$)|Fuzz)(?![a-z])"))
((method_declaration name: (_) @test) (#match? @test "^Test(?![a-z])"))

((call_expression function: (selector_expression operand: (_) @_receiver field: (_) @_method)) @assertion
  (#match? @_receiver "^(t|tb|tt|b|f|test|\\w+\\.(t|T\\(\\)))$") (#match? @_method "^(Errorf|Fatalf?|Fail|FailNow)$"))
((call_expression function: (selector_expression operand: (_) @_receiver field: (_) @_method) arguments: (argument_list . (_))) @assertion
  (#match? @_receiver "^(t|tb|tt|b|f|test|\\w+\\.(t|T\\(\\)))$") (#eq? @_method "Error"))
((call_expression function: (selector_expression operand: (identifier) @_package field: (_) @_method)) @assertion
  (#any-of? @_package "assert" "require") (#not-eq? @_method "New"))
((call_expression function: (selector_expression operand: (identifier) @_suite field: (_) @_method)) @assertion
  (#any-of? @_suite "s" "ts" "suite" "is")
  (#match? @_method "^(Require|Assert|(Not)?(Equal|Nil|Empty|Zero|Contains|Panics)|NoErr|Error|True|False|Len|Greater|Less|ElementsMatch|JSONEq)"))
((call_expression function: [(identifier) @_name (selector_expression field: (_) @_name)]) @assertion
  (#match? @_name "^((assert|require|Assert)[A-Z]\\w*|(Expect|Eventually|Consistently)(WithOffset)?|Ω)$"))
((call_expression function: (selector_expression operand: (identifier) @_package) arguments: (argument_list . (identifier) @aside . (_)))
  (#any-of? @_package "assert" "require") (#match? @aside "^(t|tb|tt|b|c|ct|test|check|collect)$"))
((call_expression function: (selector_expression operand: (identifier) @_package) arguments: (argument_list . (call_expression) @aside . (_)))
  (#any-of? @_package "assert" "require") (#match? @aside "T\\(\\)$"))

; An iterator's `Skip` takes a number, and the test's takes a reason or nothing.
((call_expression function: (selector_expression field: (_) @_method)) @mark.always (#any-of? @_method "Skipf" "SkipNow"))
((call_expression function: (selector_expression operand: (_) @_receiver field: (_) @_method)) @mark.always
  (#eq? @_method "Skip") (#match? @_receiver "^(t|tb|tt|f|test|\\w+\\.(t|T\\(\\)))$"))
((expression_statement (call_expression
  function: [(identifier) @_name (selector_expression field: (_) @_name)]
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)])) @mark.always)
  (#eq? @_name "Skip"))
((function_declaration
  parameters: (parameter_list . (parameter_declaration name: (_) @_test))
  body: (block (statement_list (expression_statement (call_expression function: (selector_expression operand: (_) @_receiver field: (_) @_method)) @mark.always))))
  (#eq? @_method "Skip") (#eq? @_receiver @_test) (#not-eq? @_test "t"))
((call_expression function: [(identifier) @_name (selector_expression field: (_) @_name)]) @mark.sometimes
  (#match? @_name "^[sS]kip(If|On|Unless|When|Without)"))
((call_expression function: (selector_expression operand: (_) @_package field: (_) @_method)) @mark.sometimes
  (#eq? @_package "skip") (#eq? @_method "If"))

((call_expression function: (_) @_runner) @mark.focus
  (#match? @_runner "^(ginkgo\\.|g\\.)?F(It|Specify|Describe|DescribeTable|Context|When|Entry)$"))
((call_expression function: (_) @_runner) @mark.always
  (#match? @_runner "^(ginkgo\\.|g\\.)?[PX](It|Specify|Describe|DescribeTable|Context|When)$"))
((call_expression function: (_) @_runner arguments: (argument_list [(identifier) (selector_expression)] @mark.focus))
  (#match? @_runner "^(ginkgo\\.|g\\.)?(It|Specify|Describe|DescribeTable|Context|When)$") (#match? @mark.focus "^(ginkgo\\.|g\\.)?Focus$"))
((call_expression function: (_) @_runner arguments: (argument_list [(identifier) (selector_expression)] @mark.always))
  (#match? @_runner "^(ginkgo\\.|g\\.)?(It|Specify|Describe|DescribeTable|Context|When)$") (#match? @mark.always "^(ginkgo\\.|g\\.)?Pending$"))

((source_file (comment) @mark.always)
  (#match? @mark.always "^//(go:build| ?\\+build) (?!.*\\|\\|)(.*[ (,])?(ignore|never|skip|disabled)\\b"))
((source_file (comment) @mark.perhaps) (#match? @mark.perhaps "^//(go:build| ?\\+build) "))
((return_statement) @mark.leaves (#eq? @mark.leaves "return"))

(composite_literal
  type: [(slice_type element: (struct_type)) (implicit_length_array_type element: (struct_type)) (map_type value: (struct_type))]
  body: (_) @table)
((short_var_declaration left: (_) @_name right: (expression_list (composite_literal type: [(slice_type) (map_type)] body: (_) @table)))
  (#match? @_name "(^tests|^tcs|[a-z]Tests|[cC]ases)$"))
((var_spec name: (_) @_name value: (expression_list (composite_literal type: [(slice_type) (map_type)] body: (_) @table)))
  (#match? @_name "(^tests|^tcs|[a-z]Tests|[cC]ases)$"))
((call_expression function: (_) @_runner) @case (#match? @_runner "^(ginkgo\\.|g\\.)?F?Entry$"))

[(if_statement) (expression_case) (type_case) (default_case) (communication_case)] @condition
(func_literal) @closure
((if_statement condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\(?false\\)?($| *&&[^|]*$)|^[^|]*&& *false$"))
