(variadic_parameter name: (_ (name) @name)) @parameter.variadic
(simple_parameter name: (_ (name) @name) default_value: (_)) @parameter.optional
(simple_parameter name: (_ (name) @name)) @parameter.required
(property_promotion_parameter name: [(variable_name (name) @name) (by_ref (_ (name) @name))] default_value: (_)) @parameter.optional
(property_promotion_parameter name: [(variable_name (name) @name) (by_ref (_ (name) @name))]) @parameter.required
