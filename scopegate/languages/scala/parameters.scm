(parameter name: (_) @name type: (repeated_parameter_type)) @parameter.variadic
(class_parameter name: (_) @name type: (repeated_parameter_type)) @parameter.variadic
(_ name: (_) @name default_value: (_)) @parameter.optional
; The compiler supplies these.
(parameters ["implicit" "using"] (parameter name: (_) @name) @parameter.optional)
(class_parameters ["implicit" "using"] (class_parameter name: (_) @name) @parameter.optional)
(parameter name: (_) @name) @parameter.required
(class_parameter name: (_) @name) @parameter.required
