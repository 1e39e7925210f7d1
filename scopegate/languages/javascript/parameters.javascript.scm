(formal_parameters (rest_pattern (_) @name) @parameter.variadic)
(formal_parameters (assignment_pattern left: (_) @name) @parameter.optional)
(formal_parameters [(identifier) @name (object_pattern) (array_pattern)] @parameter.required)
