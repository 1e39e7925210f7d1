; cues: recover() | _ = | _ :=
((statement_list (defer_statement (call_expression function: (func_literal body: (_) @handler)))) @handled.after
  (#match? @handler "\\brecover\\(\\)"))

((call_expression) @action (#not-eq? @action "recover()"))
(send_statement) @action

((_ left: (expression_list (identifier) @_last .) right: (expression_list . (call_expression) @checked .)) (#match? @_last "^err|Err$"))
((_ left: (expression_list (identifier) @_last .) right: (expression_list . (call_expression) @discarded .)) (#eq? @_last "_"))
