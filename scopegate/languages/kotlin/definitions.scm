[(line_comment) (block_comment)] @comment
(annotation) @decorator
[(block) (lambda_literal) (object_literal)] @local

; A companion object is not captured: its members go by the name of the class, as callers write them.
(class_declaration "interface" name: (_) @name (class_body)? @body) @definition.interface
(class_declaration name: (_) @name (primary_constructor (class_parameters) @parameters)? (enum_class_body) @body) @definition.enum
((class_declaration
  name: (_) @name
  (delegation_specifiers (_ (constructor_invocation (user_type) @_base (value_arguments (_ (lambda_literal) @body)))))
  (class_body)? @body) @definition.class
  (#match? @_base "Spec$"))
(class_declaration name: (_) @name (primary_constructor (class_parameters) @parameters)? (class_body)? @body) @definition.class
(object_declaration name: (_) @name (class_body)? @body) @definition.class
(type_alias type: (_) @name "=" (_) @body) @definition.type

; An extension goes under the type that it extends.
(function_declaration
  [(user_type (identifier) @owner . (type_arguments)? .) (nullable_type (_ (identifier) @owner . (type_arguments)? .))]?
  name: (_) @name
  (function_value_parameters) @parameters
  (function_body)? @body) @definition.function
(secondary_constructor "constructor" @name (function_value_parameters) @parameters (constructor_delegation_call)? @body (block)? @body) @definition.constructor

(enum_entry (identifier) @name (value_arguments)? @body (class_body)? @body) @definition.member
(class_parameter ["val" "var"] . (identifier) @name) @definition.variable
(property_declaration
  [(user_type (identifier) @owner . (type_arguments)? .) (nullable_type (_ (identifier) @owner . (type_arguments)? .))]?
  (variable_declaration (identifier) @name)
  [(expression) (property_delegate)]? @body
  [(getter) (setter)]? @body
  [(getter) (setter)]? @body) @definition.variable

; Kotest declares a test with a title and a lambda: `test("adds") { }`, `"adds" { }`, or either with `.config(...)`.
; The wildcards stand for calls, which are slow to compile.
((call_expression
  . [
    (_ . (identifier) @_runner . (value_arguments . (_ . (string_literal) @name)))
    (_ . (_ . (_ . (identifier) @_runner . (value_arguments . (_ . (string_literal) @name)))))
  ]
  (annotated_lambda (lambda_literal) @body)) @definition.test
  (#match? @_runner "^[xf]?(test|it|should|[tT]hen|[sS]cenario|expect)$"))
((call_expression
  . [
    (_ . (identifier) @_runner . (value_arguments . (_ . (string_literal) @name)))
    (_ . (_ . (_ . (identifier) @_runner . (value_arguments . (_ . (string_literal) @name)))))
  ]
  (annotated_lambda (lambda_literal) @body)) @definition.suite
  (#match? @_runner "^`?[xf]?(describe|[cC]ontext|[gG]iven|[wW]hen|[aA]nd|[fF]eature)`?$"))
(call_expression
  . [(string_literal) @name (_ . (_ . (string_literal) @name (identifier) @_config))]
  (annotated_lambda (lambda_literal) @body)
  (#eq? @_config "config")) @definition.test
((_ . (string_literal) @name . [(identifier) "-"] @_word . (lambda_literal) @body) @definition.suite
  (#any-of? @_word "should" "When" "`when`" "-"))
