; The toolchain obeys directives, and compiles the C that stands above `import "C"`.
((comment) @comment (#not-match? @comment "^//(go:|export |line | ?\\+build )|(?m:^[/* \\t]{0,9}#(cgo|include) )"))
((comment) @decorator (#match? @decorator "^//(go:(?!build|generate)|export )"))
[(const_declaration) (var_declaration) (type_declaration)] @wrapper
[(func_literal) (parameter_list) (type_parameter_list) (literal_value)] @local

(function_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @owner
    (generic_type type: (_) @owner)
    (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])
  ]))
  name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(method_elem name: (_) @name parameters: (_) @parameters) @definition.function

(type_spec name: (_) @name type: (struct_type (_) @body)) @definition.class
(type_spec name: (_) @name type: (interface_type) @body) @definition.interface
(type_spec name: (_) @name type: (_) @body) @definition.type
(type_alias name: (_) @name type: (_) @body) @definition.type

; In `low, high int`, each name is a definition, and they share the rest.
(field_declaration ",") @wrapper
((_ name: [(identifier) (field_identifier)] @name @definition.variable . ",") (#not-eq? @name "_"))
((_ name: (_) . name: [(identifier) (field_identifier)] @name @definition.variable) (#not-eq? @name "_"))

((var_spec . name: (_) @name value: (expression_list . (func_literal parameters: (_) @parameters body: (_) @body))) @definition.function
  (#not-eq? @name "_"))
((var_spec . name: (identifier) @name value: (_)? @body) @definition.variable (#not-eq? @name "_"))
((const_spec . name: (identifier) @name value: (_)? @body) @definition.variable (#not-eq? @name "_"))
((field_declaration . name: (field_identifier) @name) @definition.variable (#not-eq? @name "_"))
(field_declaration !name type: [
  (type_identifier) @name
  (qualified_type name: (_) @name)
  (generic_type type: [(type_identifier) @name (qualified_type name: (_) @name)])
]) @definition.variable

; A subtest whose title comes from a table is part of the test that holds the table.
((call_expression
  function: (selector_expression operand: (_) @_runner field: (_) @_method)
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @name . (func_literal body: (_) @body) .)) @definition.test
  (#eq? @_method "Run") (#match? @_runner "^(t|tt|s|ts|c|suite|test|\\w+\\.T\\(\\))$"))
((call_expression
  function: (_) @_runner
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @name . (_) @body .)) @definition.test
  (#eq? @_runner "t.Run"))
((call_expression
  function: (_) @_runner
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @name (func_literal body: (_) @body))) @definition.suite
  (#match? @_runner "^(ginkgo\\.|g\\.)?[FPX]?(Describe|Context|When)$"))
((call_expression
  function: (_) @_runner
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal)] @name (func_literal body: (_) @body))) @definition.test
  (#match? @_runner "^(ginkgo\\.|g\\.)?[FPX]?(It|Specify|DescribeTable)$"))
