(method_parameters [(identifier) @name (destructured_parameter)] @parameter.required)
(lambda_parameters [(identifier) @name (destructured_parameter)] @parameter.required)
(optional_parameter name: (_) @name) @parameter.optional
(keyword_parameter name: (_) @name !value) @parameter.required
(keyword_parameter name: (_) @name) @parameter.optional
(splat_parameter name: (_)? @name) @parameter.variadic
(forward_parameter) @parameter.variadic
(hash_splat_parameter name: (_)? @name) @parameter.keywords
[(block_parameter) (hash_splat_nil)] @parameter.marker
