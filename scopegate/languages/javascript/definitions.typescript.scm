(ambient_declaration) @wrapper
[(type_annotation) (type_arguments) (type_parameters)] @local

(abstract_class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(type_alias_declaration name: (_) @name value: (_) @body) @definition.type
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_body name: (_) @name @definition.member)
(enum_assignment name: (_) @name value: (_) @body) @definition.member
(internal_module name: (_) @name body: (_) @body) @definition.namespace
(module name: (_) @name body: (_) @body) @definition.namespace
(ambient_declaration "global" @name (statement_block) @body) @definition.namespace

(function_signature name: (_) @name parameters: (_) @parameters) @definition.function
(method_signature name: (_) @name parameters: (_) @parameters) @definition.function
(abstract_method_signature name: (_) @name parameters: (_) @parameters) @definition.function
(interface_body (property_signature name: (_) @name) @definition.variable)
(type_alias_declaration value: (object_type (property_signature name: (_) @name) @definition.variable))
(public_field_definition
  name: (_) @name
  value: (arrow_function [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @definition.function
(public_field_definition name: (_) @name value: (_)? @body) @definition.variable
