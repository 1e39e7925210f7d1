(arrow_function parameter: (_) @name @parameter.required)
