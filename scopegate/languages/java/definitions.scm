[(line_comment) (block_comment)] @comment
(modifiers [(annotation) (marker_annotation)] @decorator)
[(field_declaration) (constant_declaration)] @wrapper
[(block) (object_creation_expression)] @local

(class_declaration name: (_) @name body: (_) @body) @definition.class
(record_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(annotation_type_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum

(method_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(annotation_type_element_declaration name: (_) @name value: (_)? @body) @definition.function
(constructor_declaration name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.constructor
(compact_constructor_declaration name: (_) @name body: (_) @body) @definition.constructor

(enum_constant name: (_) @name arguments: (_)? @body body: (_)? @body) @definition.member
(record_declaration parameters: (_ (formal_parameter name: (_) @name) @definition.variable))
(variable_declarator name: (_) @name value: (_)? @body) @definition.variable
