(self_parameter) @parameter.receiver
(parameter pattern: (self)) @parameter.receiver
(variadic_parameter) @parameter.variadic
(parameter pattern: (identifier) @name) @parameter.required
(parameter) @parameter.required
