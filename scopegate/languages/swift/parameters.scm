; A parameter goes by its label, which is what callers write.
(parameter . (simple_identifier) @name "...") @parameter.variadic
(_ (parameter . (simple_identifier) @name) @parameter.optional . "=" . default_value: (_) @parameter.optional)
(parameter . (simple_identifier) @name) @parameter.required
