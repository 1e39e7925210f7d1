(required_parameter pattern: (this)) @parameter.marker
(required_parameter pattern: (rest_pattern (_) @name)) @parameter.variadic
(required_parameter pattern: (_) @name value: (_)) @parameter.optional
((required_parameter pattern: (_) @name type: (_) @_type) @parameter.optional (#match? @_type "^:[\\w\\s|]*\\bvoid\\b[\\w\\s|]*$"))
(optional_parameter pattern: (_) @name) @parameter.optional
(required_parameter pattern: (_) @name) @parameter.required
