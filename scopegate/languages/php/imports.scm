(namespace_use_declaration) @import
(namespace_use_declaration (namespace_use_clause . (_) @path alias: (_)? @alias))
(namespace_use_declaration (namespace_name) @source body: (_ (namespace_use_clause . [(name) @name (qualified_name (name) @name)] alias: (_)? @alias)))
(expression_statement
  [(require_expression (_) @source) (require_once_expression (_) @source) (include_expression (_) @source) (include_once_expression (_) @source)]) @import

[(if_statement) (try_statement) (switch_statement) (conditional_expression)] @guard

((method_declaration name: (_) @makes.names) (#any-of? @makes.names "__call" "__callStatic" "__get"))
((function_call_expression function: (name) @makes.names) (#any-of? @makes.names "eval" "class_alias"))
