((parameter (modifier) @_modifier name: (_) @name) @parameter.receiver (#eq? @_modifier "this"))
((parameter (attribute_list) @_attributes name: (_) @name) @parameter.optional (#match? @_attributes "\\bOptional\\b"))
(parameter name: (_) @name "=") @parameter.optional
(parameter name: (_) @name) @parameter.required
; The grammar gives `params string[] codes` no node of its own.
(parameter_list name: (_) @name @parameter.variadic)
(bracketed_parameter_list name: (_) @name @parameter.variadic)
