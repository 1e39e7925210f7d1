(parameters . (identifier) @name @parameter.receiver (#any-of? @name "self" "cls"))
(parameters (list_splat_pattern (_) @name) @parameter.variadic)
(parameters (dictionary_splat_pattern (_) @name) @parameter.keywords)
(typed_parameter . (list_splat_pattern (_) @name)) @parameter.variadic
(typed_parameter . (dictionary_splat_pattern (_) @name)) @parameter.keywords
(keyword_separator) @parameter.marker
(positional_separator) @parameter.marker
(default_parameter name: (_) @name) @parameter.optional
(typed_default_parameter name: (_) @name) @parameter.optional
(typed_parameter . (identifier) @name) @parameter.required
(parameters (identifier) @name @parameter.required)
