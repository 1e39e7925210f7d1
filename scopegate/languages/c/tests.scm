((function_definition type: (primitive_type) @_type declarator: (function_declarator declarator: (identifier) @test))
  (#eq? @_type "void") (#match? @test "^test"))

((call_expression function: (identifier) @_name) @assertion
  (#match? @_name "^(assert\\w*|verify|fail|(ASSERT|EXPECT|TEST_ASSERT|TEST_FAIL|ck_assert|g_assert|cl_assert|cl_git)\\w*|(CATCH_|DOCTEST_|BOOST_|STATIC_)?(REQUIRE|CHECK|FAIL)(_\\w+)?|BOOST_TEST|ADD_FAILURE)$"))

((call_expression function: (identifier) @_name) @mark.always
  (#any-of? @_name "GTEST_SKIP" "SKIP" "TEST_IGNORE" "TEST_IGNORE_MESSAGE" "cl_skip" "g_test_skip"))
((return_statement) @mark.leaves (#match? @mark.leaves "^return\\s*;"))

[(if_statement) (case_statement) (preproc_if) (preproc_ifdef "#ifdef")] @condition
((if_statement condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\(\\s*(false|0)\\s*(\\)$|&&[^|]*$)"))
((preproc_if condition: (_) @_condition !alternative) @muted (#any-of? @_condition "0" "false"))
; Code under `#if 0` is as good as commented out.
((preproc_if condition: (_) @_condition (function_definition body: (_) @mark.always)) (#any-of? @_condition "0" "false"))
