((function_value_parameters (parameter_modifiers) @_modifiers . (parameter . (identifier) @name) @parameter.variadic) (#match? @_modifiers "\\bvararg\\b"))
(function_value_parameters (parameter . (identifier) @name) @parameter.optional . "=")
(parameter . (identifier) @name) @parameter.required
(class_parameter (modifiers (parameter_modifier "vararg")) (identifier) @name ":") @parameter.variadic
(class_parameter (identifier) @name ":" "=") @parameter.optional
(class_parameter (identifier) @name ":") @parameter.required
