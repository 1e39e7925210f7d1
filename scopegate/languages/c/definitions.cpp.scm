(template_declaration) @wrapper
[(template_parameter_list) (friend_declaration (declaration))] @local
(field_declaration_list (access_specifier) @section)
(attribute_declaration) @decorator
; With no type before it, `DECLARE_LIST(int);` calls a macro.
((declaration !type declarator: (_ declarator: (identifier) @_macro)) @local (#match? @_macro "^[A-Z\\d]+_[A-Z\\d_]+$"))

; Macros declare tests. The grammar takes GoogleTest's for functions, and Catch2's for a call with a block after it.
((function_definition
  declarator: (_ declarator: (identifier) @_macro parameters: (_ . (_) @owner . (_) @name .))
  body: (_) @body) @definition.test
  (#match? @_macro "^(TYPED_)?TEST(_[FP])?$"))
((expression_statement (call_expression
    function: (identifier) @_macro
    arguments: [
      (_ . [(string_literal) @name (_ left: [(string_literal) @name (_ left: (string_literal) @name)])])
      (_ . (identifier) . (string_literal) @name)
    ])) @decorator
  . (compound_statement) @body @definition.test
  (#match? @_macro "^(CATCH_|DOCTEST_)?((TEMPLATE_)?TEST_CASE(_METHOD|_FIXTURE|_TEMPLATE)?|SCENARIO|SECTION|SUBCASE)$"))

(_ name: [(_ name: (type_identifier) @name) (_ name: (_ name: (type_identifier) @name))] body: (field_declaration_list) @body) @definition.class
(alias_declaration name: (_) @name type: (_) @body) @definition.type
(concept_definition name: (_) @name (_) @body) @definition.type

; Here `_` often stands for a node whose fields give it away, since that compiles several times faster.
((function_definition !type
  declarator: (_
    declarator: [(identifier) @name (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: (identifier) @name)]
    parameters: (_) @parameters)
  (field_initializer_list)? @body body: (_)? @body) @definition.constructor
  (#not-match? @name "^[A-Z_]{3,}$"))
((declaration !type declarator: (_ declarator: (identifier) @name parameters: (_) @parameters)) @definition.constructor
  (#not-match? @name "^[A-Z_]{3,}$"))

; A name has up to three scopes before it, and a pointer or a reference may be returned.
(function_definition
  declarator: [
    (_ declarator: [
      (identifier) @name (field_identifier) @name (destructor_name) @name (operator_name) @name
      (_ name: (_) @name arguments: (_))
      (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)
      (_ name: (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name))
      (_ name: (_ name: (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)))
    ] parameters: (_) @parameters)
    (_ (_ declarator: [
      (identifier) @name (field_identifier) @name (destructor_name) @name (operator_name) @name
      (_ name: (_) @name arguments: (_))
      (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)
      (_ name: (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name))
      (_ name: (_ name: (_ scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: [(identifier) (destructor_name) (operator_name)] @name)))
    ] parameters: (_) @parameters))
  ]
  body: (_)? @body) @definition.function
(function_declarator declarator: [(field_identifier) (destructor_name) (operator_name)] @name parameters: (_) @parameters) @definition.function
(_ declarator: (_ scope: (_) @owner name: (identifier) @name) parameters: (_) @parameters) @definition.function
(_ declarator: (operator_cast type: (_) @name) body: (_)? @body) @definition.function

(init_declarator declarator: (qualified_identifier scope: (_) @owner name: (identifier) @name) value: (_) @body) @definition.variable
(_ declarator: (qualified_identifier scope: [(namespace_identifier) @owner (_ name: (_) @owner)] name: (identifier) @name) @definition.variable)
(reference_declarator [(identifier) (field_identifier)] @name @definition.variable)
