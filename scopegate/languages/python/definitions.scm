(comment) @comment
(expression_statement . (string) .) @comment
(decorator) @decorator

(class_definition name: (_) @name body: (_) @body) @definition.class
(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.function
(type_alias_statement left: (type [(identifier) @name (generic_type . (identifier) @name)]) right: (_) @body) @definition.type

; In `a, b = pair` and `a = b = 0`, each name is a definition, and they share the rest.
(assignment left: (pattern_list)) @wrapper
(assignment left: (pattern_list (identifier) @name @definition.variable))
(assignment right: (assignment)) @wrapper
(assignment left: (identifier) @name @definition.variable right: (assignment))
(assignment left: (identifier) @name right: (_)? @body) @definition.variable
