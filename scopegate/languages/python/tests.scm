((function_definition name: (_) @test) (#match? @test "^test"))
((decorator) @helper (#match? @helper "^@[\\w.]*fixture"))
((class_definition name: (_) @hidden !superclasses) (#not-match? @hidden "^Test|Mixin|Base"))
((class_definition name: (_) @hidden superclasses: (_) @_bases) (#eq? @_bases "()") (#not-match? @hidden "^Test|Mixin|Base"))

(assert_statement) @assertion
((call function: [(identifier) @_name (attribute attribute: (_) @_name)]) @assertion (#match? @_name "^_?assert[_A-Z]"))
((call function: (_) @_name) @assertion (#match? @_name "^(pytest\\.(raises|warns|fail|deprecated_call)|self\\.fail|raises|expect)$"))
((raise_statement) @assertion (#match? @assertion "^raise AssertionError"))

((decorator) @mark.always (#match? @mark.always "^@(\\w+\\.)*(skip\\b|skip[iI]f\\(\\s*(True|1)\\b|skipUnless\\(\\s*False\\b)"))
((decorator) @mark.may_fail (#match? @mark.may_fail "^@(\\w+\\.)*(xfail|expectedFailure)"))
((decorator) @mark.sometimes (#match? @mark.sometimes "^@(\\w+\\.)*_?skip\\w"))
((decorator) @mark.perhaps (#match? @mark.perhaps "^@(\\w+\\.)*(\\w{1,40}_(skip|only)|flaky)\\b"))
((expression_statement (_ left: (identifier) @_name right: (_) @_marks)) @mark.always
  (#eq? @_name "pytestmark") (#match? @_marks "\\bmark\\.(skip\\b|skipif\\(\\s*(True|1)\\b)"))
((expression_statement (_ left: (identifier) @_name right: (_) @_marks)) @mark.may_fail
  (#eq? @_name "pytestmark") (#match? @_marks "\\bmark\\.xfail"))
((expression_statement (_ left: (identifier) @_name right: (_) @_marks)) @mark.sometimes
  (#eq? @_name "pytestmark") (#match? @_marks "\\bmark\\._?skip\\w"))
((assignment left: (_) @_name right: (false)) @mark.always (#eq? @_name "__test__"))
((call function: (_) @_name) @mark.always (#match? @_name "^pytest\\.(skip|xfail)$|^\\w+\\.skipTest$"))
((expression_statement (call function: (identifier) @_name arguments: (argument_list . (string))) @mark.always) (#eq? @_name "skip"))
((raise_statement) @mark.always (#match? @mark.always "^raise [\\w.]*SkipTest"))
((call function: (_) @_name) @mark.perhaps (#match? @_name "^(\\w+\\.)?importorskip$"))
((keyword_argument name: (_) @_name value: (_) @_marks) @mark.perhaps (#eq? @_name "marks") (#match? @_marks "\\bmark\\.(skip|xfail)"))
((return_statement) @mark.leaves (#any-of? @mark.leaves "return" "return None"))

((call function: (attribute attribute: (_) @_name) arguments: (argument_list . (_) . [(list) (tuple)] @table)) (#eq? @_name "parametrize"))
((call function: (attribute attribute: (_) @_name) arguments: (argument_list . (list) @table)) (#eq? @_name "expand"))
((assignment left: (identifier) @_name right: [(list) (dictionary) (set)] @table) (#match? @_name "(CASES|cases)$"))

[(if_statement) (case_clause) (except_clause)] @condition
[(function_definition) (lambda)] @closure
(function_definition body: (block (function_definition name: (_) @nested)))
((if_statement condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\(?(False|0)(\\)?$| and )"))
((with_statement (with_clause) @_clause body: (_) @muted) (#match? @_clause "suppress\\(.*\\b(AssertionError|(Base)?Exception)\\b"))
((try_statement body: (_) @handled (except_clause) @handler)
  (#match? @handler "^except\\s*:|^except[^:]*\\b(AssertionError|(Base)?Exception)\\b"))
(raise_statement) @rethrow
; A handler that keeps a failure may report it later.
(except_clause (block (expression_statement (assignment) @rethrow)))
((except_clause (block (expression_statement (call function: (attribute attribute: (_) @_method)) @rethrow))) (#eq? @_method "append"))
