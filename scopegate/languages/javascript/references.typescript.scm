(type_identifier) @name
(nested_type_identifier module: (_) @receiver name: (_) @name)
