(comment) @comment
(decorator) @decorator
[(export_statement) (lexical_declaration) (variable_declaration)] @wrapper
[(statement_block) (arrow_function) (for_statement) (switch_body)] @local

(function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.function
(generator_function_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.function
(class_declaration name: (_) @name body: (_) @body) @definition.class
((method_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.constructor (#eq? @name "constructor"))
(method_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.function

(variable_declarator
  name: (identifier) @name
  value: [
    (arrow_function [parameters: (_) parameter: (_)] @parameters body: (_) @body)
    (function_expression parameters: (_) @parameters body: (_) @body)
  ]) @definition.function
(variable_declarator name: (identifier) @name value: (class body: (_) @body)) @definition.class
(variable_declarator name: (identifier) @name value: (_)? @body) @definition.variable
(variable_declarator
  name: [
    (object_pattern [(shorthand_property_identifier_pattern) @name @definition.variable (pair_pattern value: (identifier) @name @definition.variable)])
    (array_pattern (identifier) @name @definition.variable)
  ])
(export_statement "default" @name value: (_) @body) @definition.variable

((assignment_expression left: (member_expression object: (_) @_object property: (_) @name) right: (_) @body) @definition.variable
  (#any-of? @_object "exports" "module.exports"))
((assignment_expression
  left: (member_expression object: (member_expression object: (identifier) @owner property: (_) @_prototype) property: (_) @name)
  right: (function_expression parameters: (_) @parameters body: (_) @body)) @definition.function
  (#eq? @_prototype "prototype"))

; A test or a suite is a call with a title and, as a rule, a function.
((call_expression
  function: (_) @_runner
  arguments: (arguments . [(string) (template_string) (identifier) (member_expression) (binary_expression)] @name
    [(arrow_function body: (_) @body) (function_expression body: (_) @body)])) @definition.suite
  (#match? @_runner "^([xf]?describe\\w*|suite|x?context|test\\.describe)($|[.\\[(])")
  (#not-match? @_runner "^(context|suite)\\.(?!skip|only)"))
((call_expression
  function: (_) @_runner
  arguments: (arguments . [(string) (template_string) (identifier) (member_expression) (binary_expression)] @name
    [(arrow_function body: (_) @body) (function_expression body: (_) @body)])) @definition.test
  (#match? @_runner "^([xf]?it|x?test|specify|(Deno|t)\\.test|(it|test)[A-Z]\\w*|e2e)($|[.\\[(])")
  (#not-match? @_runner "^\\w+\\.(describe|step|before|after|use|extend)"))
((call_expression function: (_) @_runner arguments: (arguments . [(string) (template_string)] @name . (_)? @body)) @definition.test
  (#match? @_runner "^(x?it|x?test|specify)(\\.(only|todo|concurrent|effect))?$|^it\\.skip$"))
