(comment) @comment
[(declaration) (field_declaration declarator: (_)) (type_definition)] @wrapper
[(compound_statement) (parameter_list)] @local

(preproc_function_def name: (_) @name parameters: (_) @parameters value: (_)? @body) @definition.macro
(preproc_def name: (_) @name value: (_) @body) @definition.variable
; An include guard defines nothing.
((preproc_def name: (_) @name !value) @definition.variable (#not-match? @name "(?i)_(h|hh|hpp|hxx|inl|included)_*$|^_*include_"))

(enum_specifier name: (type_identifier) @name body: (_) @body) @definition.enum
(_ name: (type_identifier) @name body: (_) @body) @definition.class
(enumerator name: (_) @name value: (_)? @body) @definition.member

; A type with no name takes that of its typedef, or of its variable.
(type_definition type: (enum_specifier !name body: (_) @body) . declarator: (type_identifier) @name) @definition.enum
(type_definition type: (_ !name body: (_) @body) . declarator: (type_identifier) @name) @definition.class
(_ type: (_ !name body: (field_declaration_list) @body) . declarator: [(identifier) (field_identifier)] @name) @definition.variable

(function_definition
  declarator: [
    (_ declarator: (identifier) @name parameters: (_) @parameters)
    (_ (_ declarator: (identifier) @name parameters: (_) @parameters))
    (_ (_ (_ declarator: (identifier) @name parameters: (_) @parameters)))
  ]
  body: (_) @body) @definition.function
(function_declarator declarator: (identifier) @name parameters: (_) @parameters) @definition.function

; Declarators nest to any depth. So the definition is the name alone, and the declaration around it is its wrapper.
(init_declarator
  declarator: [(identifier) @name (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])]
  value: (_) @body) @definition.variable
(_ declarator: [(identifier) (field_identifier)] @name @definition.variable)
(_ declarator: (type_identifier) @name @definition.type)
