(spread_parameter (variable_declarator name: (_) @name)) @parameter.variadic
(formal_parameter name: (_) @name) @parameter.required
