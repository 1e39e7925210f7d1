; cues: catch | runCatching
((try_expression (block) @handled (catch_block (user_type) @_type (block) @handler))
  (#match? @_type "\\b(Exception|RuntimeException|Throwable)$"))
(catch_block (identifier) @error)
((navigation_expression (call_expression (identifier) @_function (annotated_lambda) @handled) (identifier) @_method)
  (#eq? @_function "runCatching") (#any-of? @_method "getOrNull" "getOrDefault"))
((block (call_expression (identifier) @_function (annotated_lambda) @handled)) (#eq? @_function "runCatching"))

[(call_expression) (throw_expression)] @action
(index_expression) @step
