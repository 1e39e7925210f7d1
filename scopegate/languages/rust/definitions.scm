[(line_comment) (block_comment)] @comment
(attribute_item) @decorator
(block) @local

(function_item name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.function
(function_signature_item name: (_) @name parameters: (_) @parameters) @definition.function
(macro_definition name: (_) @name (macro_rule)* @body) @definition.macro

(struct_item name: (_) @name body: (field_declaration_list)? @body) @definition.class
(union_item name: (_) @name body: (_) @body) @definition.class
(enum_item name: (_) @name body: (_) @body) @definition.enum
(trait_item name: (_) @name body: (_) @body) @definition.interface
(type_item name: (_) @name type: (_) @body) @definition.type
(associated_type name: (_) @name) @definition.type

(enum_variant name: (_) @name value: (_)? @body) @definition.member
(field_declaration name: (_) @name) @definition.variable
((const_item name: (_) @name value: (_)? @body) @definition.variable (#not-eq? @name "_"))
(static_item name: (_) @name value: (_)? @body) @definition.variable

(impl_item
  type: [
    (type_identifier) @name
    (scoped_type_identifier name: (_) @name)
    (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
    (_ type: [(type_identifier) @name (primitive_type) @name (array_type) @name (generic_type type: (_) @name)])
    (dynamic_type trait: (_) @name)
    (primitive_type) @name (array_type) @name (tuple_type) @name (unit_type) @name (function_type) @name (bounded_type) @name
  ]
  body: (_) @body) @definition.extension

(mod_item name: (_) @name body: (_) @body) @definition.namespace
; Any other `mod x;` is an import. This one is a definition, so that its attribute applies to it alone.
((attribute_item) @_attribute . (line_comment)? . (mod_item name: (_) @name !body) @definition.namespace (#eq? @_attribute "#[cfg(test)]"))
