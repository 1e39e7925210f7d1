(optional_parameter_declaration declarator: [(identifier) @name (_ (identifier) @name)]) @parameter.optional
(optional_parameter_declaration) @parameter.optional
(variadic_parameter_declaration) @parameter.variadic
