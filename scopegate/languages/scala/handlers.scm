; cues: catch | Try | NonFatal | Throwable | Exception
((try_expression body: (_) @handled (catch_clause (_ (case_clause pattern: (_) @_pattern body: (_)* @handler))))
  (#match? @_pattern "^(\\w+\\s*:\\s*(Exception|RuntimeException|Throwable)|NonFatal\\(\\w+\\)|_|[a-z]\\w*)$"))
((field_expression value: (call_expression function: (identifier) @_function arguments: (_) @handled) field: (_) @_method)
  (#eq? @_function "Try") (#any-of? @_method "toOption" "getOrElse"))

[(call_expression) (instance_expression) (throw_expression)] @action
(case_clause pattern: [(identifier) @error (typed_pattern pattern: (_) @error) (case_class_pattern pattern: (_) @error)])
