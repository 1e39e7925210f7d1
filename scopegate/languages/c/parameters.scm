((parameter_declaration) @parameter.marker (#eq? @parameter.marker "void"))
(parameter_declaration
  declarator: [(identifier) @name (_ . (identifier) @name) (_ declarator: [(identifier) @name (_ declarator: (identifier) @name)])]) @parameter.required
(parameter_declaration) @parameter.required
(preproc_params (identifier) @name @parameter.required)
"..." @parameter.variadic
