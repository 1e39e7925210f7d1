(variadic_parameter_declaration name: (_)? @name) @parameter.variadic
; `low, high int` declares two.
(parameter_declaration . name: (identifier) @name . type: (_)) @parameter.required
(parameter_declaration name: (identifier) @name @parameter.required)
(parameter_declaration !name) @parameter.required
