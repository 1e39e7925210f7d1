; cues: except: | Exception
((try_statement body: (_) @handled (except_clause (block) @handler) @_clause)
  (#match? @_clause "^except\\s*:|^except[^:]*[\\s(,](Base)?Exception\\b"))
(except_clause (as_pattern alias: (_) @error))
((with_statement (with_clause) @_clause body: (_) @handled) (#match? @_clause "\\bsuppress\\(([^()]*[\\s,])?(Base)?Exception\\b"))

[(call) (raise_statement) (assert_statement) (yield) (await)] @action
[(subscript) (import_statement) (import_from_statement) (binary_operator)] @step
