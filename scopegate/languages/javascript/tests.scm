((call_expression function: (_) @_function) @assertion
  (#match? @_function "^(expect(\\.soft|\\.poll|[A-Z]\\w*)?|assert\\w*(\\.\\w+)*|t\\.(assert\\.\\w+|is|not|true|false|truthy|falsy|ok|same|\\w*[eE]qual|throws\\w*|regex|like))$"))
((member_expression property: (_) @_property) @assertion (#eq? @_property "should"))
((call_expression function: (member_expression property: (_) @_property)) @assertion (#eq? @_property "expect"))

; A mark is a part of the runner's name, as in `it.skip`, or an option after the title.
((call_expression function: (_) @_runner) @mark.focus
  (#match? @_runner "^(it|test|describe|suite|context|specify)(\\.\\w+)*(\\.only\\b|\\[.only.\\])"))
((call_expression function: (identifier) @_runner arguments: (arguments . (_) . [(arrow_function) (function_expression)])) @mark.focus
  (#any-of? @_runner "fit" "fdescribe"))
((call_expression function: (_) @_runner arguments: (arguments . (_) @_first)) @mark.sometimes
  (#match? @_runner "^(it|test|describe|suite|context|specify)(\\.\\w+)*\\.skipIf$") (#not-eq? @_first "true"))
((call_expression function: (_) @_runner arguments: (arguments . (_) @_first)) @mark.sometimes
  (#match? @_runner "^(it|test|describe|suite|context|specify)(\\.\\w+)*\\.(runIf|if)$") (#not-eq? @_first "false"))
((call_expression function: (_) @_runner arguments: (_) @_arguments) @mark.sometimes
  (#match? @_runner "^(it|test|describe|suite|context|specify)(\\.\\w+)*\\.(skip|fixme)$")
  (#not-match? @_arguments "^\\(\\s*(['\"`)]|true\\b|[\\w.]+,\\s*(async|function|\\())"))
((ternary_expression (member_expression property: (_) @_property) @mark.sometimes) (#eq? @_property "skip"))
((call_expression function: (identifier) @_runner) @mark.sometimes (#match? @_runner "^(it|test|describe)(If|Unless|Skip|Only)"))
((call_expression function: (_) @_runner) @mark.always
  (#match? @_runner "^(it|test|describe|suite|context|specify)(\\.\\w+)*(\\.(skip|todo|fixme)(\\.\\w+)*|\\.(runIf|skipIf|if)|\\[.(skip|todo|fixme).\\])$|^x(it|test|describe|context)(\\.\\w+)?$|^(this|t|ctx|context)\\.(skip|todo)$"))
((arguments . [(string) (template_string)] . (object (pair key: (_) @_key value: [(true) (string)]) @mark.always))
  (#any-of? @_key "skip" "todo" "ignore"))
((arguments . [(string) (template_string)] . (object (pair key: (_) @_key value: (_) @_value) @mark.sometimes) . [(arrow_function) (function_expression)])
  (#any-of? @_key "skip" "ignore") (#not-eq? @_value "false"))
((call_expression function: (_) @_runner) @mark.may_fail
  (#match? @_runner "^(it|test|describe|suite|context|specify)(\\.\\w+)*\\.(fails?|failing)\\b"))
((return_statement) @mark.leaves (#match? @mark.leaves "^return( done\\(\\))?;?$"))

((call_expression function: (member_expression property: (_) @_property) arguments: (arguments . (array) @table)) (#any-of? @_property "each" "for"))
((variable_declarator name: (_) @_name value: (array) @table) (#match? @_name "(CASES|[cC]ases)$"))

[(if_statement) (switch_case) (catch_clause)] @condition
[(arrow_function) (function_expression) (function_declaration) (method_definition)] @closure
(arrow_function body: (statement_block (function_declaration name: (_) @nested)))
((if_statement condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\((false|0)(\\)| &&)"))
(try_statement body: (_) @handled handler: (_) @handler)
(throw_statement) @rethrow
((identifier) @rethrow (#any-of? @rethrow "reject" "done" "fail"))
; A handler that keeps a failure may report it later.
(catch_clause body: (_ (expression_statement (assignment_expression) @rethrow)))
((catch_clause body: (_ (expression_statement (call_expression function: (member_expression property: (_) @_method)) @rethrow))) (#eq? @_method "push"))
