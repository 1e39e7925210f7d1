(field_definition
  property: (_) @name
  value: (arrow_function [parameters: (_) parameter: (_)] @parameters body: (_) @body)) @definition.function
(field_definition property: (_) @name value: (_)? @body) @definition.variable
