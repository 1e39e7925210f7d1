[(comment) (block_comment)] @comment
(annotation) @decorator
[(block) (indented_block) (case_block) (lambda_expression) (instance_expression) (refinement) (structural_type) (existential_type)] @local
(val_definition pattern: [(identifiers) (tuple_pattern) (case_class_pattern)]) @wrapper
(var_definition pattern: [(identifiers) (tuple_pattern) (case_class_pattern)]) @wrapper
[(val_declaration) (var_declaration) (enum_case_definitions)] @wrapper
(extension_definition) @wrapper

; Only the first list of parameters counts as such. The others are part of the signature.
(class_definition name: (_) @name (class_parameters)? @parameters body: (_)? @body) @definition.class
(object_definition name: (_) @name body: (_)? @body) @definition.class
(trait_definition name: (_) @name (class_parameters)? @parameters body: (_)? @body) @definition.interface
(enum_definition name: (_) @name (class_parameters)? @parameters body: (_) @body) @definition.enum
(simple_enum_case name: (_) @name) @definition.member
(full_enum_case name: (_) @name (class_parameters) @parameters) @definition.member
(type_definition name: (_) @name type: (_)? @body) @definition.type

; This flag of MUnit counts as a value, so that it marks its suite.
((function_definition name: (_) @name body: (_) @body) @definition.variable (#eq? @name "munitIgnore"))
((function_definition name: (_) @name (parameters) @parameters body: (_) @body) @definition.constructor (#eq? @name "this"))
(function_definition name: (_) @name (parameters)? @parameters body: (_) @body) @definition.function
(function_declaration name: (_) @name (parameters)? @parameters) @definition.function

(val_definition pattern: [(identifier) (operator_identifier)] @name value: (_) @body) @definition.variable
(var_definition pattern: [(identifier) (operator_identifier)] @name value: (_) @body) @definition.variable
(val_definition pattern: [(identifiers (identifier) @name @definition.variable) (tuple_pattern (identifier) @name @definition.variable) (case_class_pattern (identifier) @name @definition.variable)])
(var_definition pattern: [(identifiers (identifier) @name @definition.variable) (tuple_pattern (identifier) @name @definition.variable) (case_class_pattern (identifier) @name @definition.variable)])
(val_declaration name: (_) @name @definition.variable)
(var_declaration name: (_) @name @definition.variable)
(class_parameter ["val" "var"] name: (_) @name) @definition.variable
(class_definition "case" [(identifier) (type_parameters) (access_modifier)] . (class_parameters (class_parameter name: (_) @name) @definition.variable))
(given_definition name: (_) @name body: (_)? @body) @definition.variable
; A given with no name goes by its type.
(given_definition !name return_type: (_) @name body: (_)? @body) @definition.variable

; `test("adds") { }`. MUnit's options follow the title, as in `"adds".ignore`, and a fixture may stand before `test`.
((call_expression
  function: (_
    function: [(identifier) @_runner (_ field: (_) @_runner)]
    arguments: (arguments . [
      (string) @name
      (interpolated_string_expression) @name
      (_ value: (string) @name)
      (_ function: (_ value: (string) @name))
      (_ value: [(_ value: (string) @name) (_ function: (_ value: (string) @name))])
      (_ function: (_ value: [(_ value: (string) @name) (_ function: (_ value: (string) @name))]))
    ]))
  arguments: (_) @body) @definition.test
  (#match? @_runner "^(test|it|they|ignore|property|[sS]cenario)$"))
((call_expression
  function: (_ function: (identifier) @_runner arguments: (arguments . [(string) (interpolated_string_expression)] @name))
  arguments: (_) @body) @definition.suite
  (#match? @_runner "^(describe|[fF]eature)$"))

; `"adds" in { }` and `it should "add" in { }`, either perhaps with `taggedAs`.
((infix_expression
  left: [
    (string) @name
    (interpolated_string_expression) @name
    (_ right: [(string) (interpolated_string_expression)] @name)
    (_ left: [(string) @name (_ right: (string) @name)] right: [(identifier) (parenthesized_expression) (tuple_expression) (arguments)])
  ]
  operator: (_) @_word
  right: (_) @body) @definition.test
  (#any-of? @_word "in" "ignore" "is"))
((infix_expression left: [(string) (interpolated_string_expression)] @name operator: (_) @_word right: (block) @body) @definition.suite
  (#any-of? @_word "should" "must" "can" "when" "which" "that" "-"))
