; A call is written `(_ method: ...)`, which compiles far faster than naming its node. A dot says that it has no receiver.
((method name: (_) @test) (#match? @test "^test_"))
((body_statement (identifier) @helper) (#any-of? @helper "private" "protected"))

((_ method: (_) @_name) @assertion
  (#match? @_name "^((assert|refute)(_\\w+)?|flunk|expects?|expect_any_instance_of|(must|wont)_\\w+|it_behaves_like|it_should_behave_like|include_examples)$"))
((_ method: (_) @_name !block) @assertion (#match? @_name "^should(_not)?(_receive)?$"))
((identifier) @assertion (#match? @assertion "^(is_expected|flunk|(assert|refute)_\\w+)$"))
((_ method: (_) @_name block: (do_block) @exercised) (#match? @_name "^(assert|refute)_"))

; A mark is the runner's name, or metadata among its arguments.
((_ method: (_) @_runner block: (_)) @mark.focus (#match? @_runner "^f(it|its|specify|example|scenario|describe|context|feature)$"))
((_ . method: (identifier) @_runner arguments: (argument_list . (string)) block: (_)) @mark.focus (#eq? @_runner "focus"))
((_ method: (_) @_runner) @mark.always (#match? @_runner "^x(it|its|specify|example|scenario|describe|context|feature)$"))
((_ . method: (identifier) @_runner arguments: (argument_list . (string)) !block) @mark.always (#any-of? @_runner "it" "specify" "scenario"))

((_ method: (_) @_runner arguments: (argument_list [(pair key: (_) @_key value: [(false) (nil)]) @mark.none (hash (pair key: (_) @_key value: [(false) (nil)]) @mark.none)]))
  (#match? @_runner "^(its?|specify|example|scenario|describe|context|feature)$") (#match? @_key "^\\W?(skip|pending|focus|unless)\\W?$"))
((_ method: (_) @_runner arguments: (argument_list [(simple_symbol) @_key @mark.focus (pair key: (_) @_key) @mark.focus (hash (pair key: (_) @_key) @mark.focus)]))
  (#match? @_runner "^(its?|specify|example|scenario|describe|context|feature)$") (#match? @_key "^\\W?focus\\W?$"))
((_ method: (_) @_runner
  arguments: (argument_list [(simple_symbol) @_key @mark.always (pair key: (_) @_key value: [(true) (string) (simple_symbol)]) @mark.always
    (hash (pair key: (_) @_key value: [(true) (string) (simple_symbol)]) @mark.always)]))
  (#match? @_runner "^(its?|specify|example|scenario|describe|context|feature)$") (#match? @_key "^\\W?(skip|pending|unless)\\W?$"))
((_ method: (_) @_runner arguments: (argument_list [(pair key: (_) @_key value: [(false) (nil)]) @mark.always (hash (pair key: (_) @_key value: [(false) (nil)]) @mark.always)]))
  (#match? @_runner "^(its?|specify|example|scenario|describe|context|feature)$") (#match? @_key "^\\W?if\\W?$"))
((_ method: (_) @_runner arguments: (argument_list [(pair key: (_) @_key) @mark.sometimes (hash (pair key: (_) @_key) @mark.sometimes)]))
  (#match? @_runner "^(its?|specify|example|scenario|describe|context|feature)$") (#match? @_key "^\\W?(skip|pending|if|unless)\\W?$"))

((_ . method: (identifier) @_name arguments: (argument_list . [(integer) (regex) (pair)])) @mark.none (#eq? @_name "skip"))
((_ receiver: (_)? @_self method: (_) @_name) @mark.always (#any-of? @_name "skip" "pending" "omit" "pend") (#eq? @_self "self"))
((_ . method: (identifier) @_name) @mark.sometimes (#any-of? @_name "omit_if" "omit_unless" "skip_until"))
; With no arguments, a call looks like a variable. It is one only where it stands as a statement.
([(body_statement (identifier) @mark.always) (block_body (identifier) @mark.always) (then (identifier) @mark.always) (else (identifier) @mark.always)
  (if_modifier body: (identifier) @mark.always) (unless_modifier body: (identifier) @mark.always)]
  (#any-of? @mark.always "skip" "pending" "omit"))
((_ operator: _ @_operator right: (identifier) @mark.sometimes) (#eq? @mark.sometimes "skip") (#any-of? @_operator "and" "or"))
([(return) (next)] @mark.leaves (#any-of? @mark.leaves "return" "return nil" "next"))

((call receiver: [(array) (hash) (string_array) (symbol_array)] @table method: (_) @_verb block: (_)) (#match? @_verb "^each(_pair|_with_index)?$"))
((assignment left: (_) @_name right: [(array) @table (hash) @table (call receiver: [(array) (hash)] @table)]) (#match? @_name "(CASES|cases)$"))

[(if) (unless) (if_modifier) (unless_modifier) (conditional) (when) (in_clause) (rescue)] @condition
(binary operator: ["&&" "||" "and" "or"]) @condition
[(method) (block) (do_block)] @closure
[(if condition: [(false) (nil)] consequence: (_) @muted) (if_modifier body: (_) @muted condition: [(false) (nil)])
  (unless condition: (true) consequence: (_) @muted) (unless_modifier body: (_) @muted condition: (true))]
; A failed assertion is no StandardError, so a bare `rescue` lets it through.
((_ (rescue exceptions: (_) @_caught) @handler) @handled (#match? @_caught "\\b(Exception|Assertion|ExpectationNotMetError)\\b"))
((identifier) @rethrow (#any-of? @rethrow "raise" "fail"))
