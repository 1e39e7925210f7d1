(template_declaration) @wrapper
[(template_parameter_list) (friend_declaration (declaration))] @local
(field_declaration_list (access_specifier) @section)
(attribute_declaration) @decorator

; Macros declare tests. The grammar takes GoogleTest's for functions, and Catch2's for a call with a block after it.
((function_definition
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list . (parameter_declaration) @owner . (parameter_declaration) @name .))
  body: (_) @body) @definition.test
  (#match? @_macro "^(TYPED_)?TEST(_[FP])?$"))
((function_definition
  declarator: (function_declarator declarator: (identifier) @_macro parameters: (parameter_list . (parameter_declaration) @name))
  body: (_) @body) @definition.test
  (#match? @_macro "^BOOST_\\w+_TEST_CASE"))
((expression_statement (call_expression
    function: (identifier) @_macro
    arguments: (argument_list . (identifier)? . [(string_literal) @name (binary_expression left: (string_literal) @name)]))) @decorator
  . (compound_statement) @body @definition.test
  (#match? @_macro "^(CATCH_|DOCTEST_)?((TEMPLATE_)?TEST_CASE(_METHOD|_FIXTURE|_TEMPLATE)?|SCENARIO|SECTION|SUBCASE)$"))

(class_specifier name: [(type_identifier) @name (_ name: (type_identifier) @name)] body: (_) @body) @definition.class
(struct_specifier name: (_ name: (type_identifier) @name) body: (_) @body) @definition.class
; The grammar takes `class EXPORTED Cart {` for a function.
(function_definition type: [(class_specifier !body) (struct_specifier !body)] declarator: (identifier) @name body: (_) @body) @definition.class
(alias_declaration name: (_) @name type: (_) @body) @definition.type
(concept_definition name: (_) @name (_) @body) @definition.type

((function_definition !type
  declarator: (function_declarator
    declarator: [(identifier) @name (qualified_identifier scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: (identifier) @name)]
    parameters: (_) @parameters)
  (field_initializer_list)? @body body: (_)? @body) @definition.constructor
  (#not-match? @name "^[A-Z_]{3,}$"))
(declaration !type declarator: (function_declarator declarator: (identifier) @name parameters: (_) @parameters)) @definition.constructor

(function_definition
  declarator: [
    (function_declarator declarator: [
      (identifier) @name (field_identifier) @name (destructor_name) @name (operator_name) @name
      (template_function name: (_) @name)
      (qualified_identifier scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)
      (qualified_identifier name: (qualified_identifier scope: (_) @owner name: [(identifier) (destructor_name) (operator_name)] @name))
    ] parameters: (_) @parameters)
    (_ (function_declarator declarator: [
      (identifier) @name (field_identifier) @name (destructor_name) @name (operator_name) @name
      (template_function name: (_) @name)
      (qualified_identifier scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)
      (qualified_identifier name: (qualified_identifier scope: (_) @owner name: [(identifier) (destructor_name) (operator_name)] @name))
    ] parameters: (_) @parameters))
  ]
  body: (_)? @body) @definition.function
(function_declarator declarator: [
      (identifier) @name (field_identifier) @name (destructor_name) @name (operator_name) @name
      (template_function name: (_) @name)
      (qualified_identifier scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)
      (qualified_identifier name: (qualified_identifier scope: (_) @owner name: [(identifier) (destructor_name) (operator_name)] @name))
    ] parameters: (_) @parameters) @definition.function
(function_definition declarator: (operator_cast type: (_) @name) body: (_)? @body) @definition.function
(operator_cast type: (_) @name) @definition.function

(init_declarator declarator: (qualified_identifier scope: (_) @owner name: (identifier) @name) value: (_) @body) @definition.variable
(reference_declarator [(identifier) (field_identifier)] @name @definition.variable)
