[(comment) (documentation_comment)] @comment
("#" @comment . [(preproc_region) (preproc_endregion)] @comment)
(attribute_list) @decorator
[(field_declaration) (event_field_declaration)] @wrapper
; Top-level statements are the body of `Main`, so their variables are local too.
[(block) (local_declaration_statement) (for_statement) (using_statement)] @local

(class_declaration name: (_) @name (parameter_list)? @parameters body: (_)? @body) @definition.class
(struct_declaration name: (_) @name (parameter_list)? @parameters body: (_)? @body) @definition.class
(record_declaration name: (_) @name (parameter_list)? @parameters body: (_)? @body) @definition.class
(interface_declaration name: (_) @name body: (_)? @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(delegate_declaration name: (_) @name parameters: (_) @parameters) @definition.type

(method_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(local_function_statement name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(constructor_declaration name: (_) @name parameters: (_) @parameters (constructor_initializer)? @body body: (_)? @body) @definition.constructor
(destructor_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(operator_declaration operator: _ @name parameters: (_) @parameters body: (_)? @body) @definition.function
(conversion_operator_declaration "operator" @name parameters: (_) @parameters body: (_)? @body) @definition.function
(indexer_declaration "this" @name parameters: (_) @parameters [accessors: (_) value: (_)] @body) @definition.function

(enum_member_declaration name: (_) @name value: (_)? @body) @definition.member
(property_declaration name: (_) @name accessors: (_)? @body value: (_)? @body) @definition.variable
(event_declaration name: (_) @name accessors: (_)? @body) @definition.variable
(record_declaration (parameter_list (_ name: (_) @name) @definition.variable))
(variable_declarator name: (_) @name (expression)? @body) @definition.variable
