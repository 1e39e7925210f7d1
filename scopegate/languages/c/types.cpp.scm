(_ type: (_) @type declarator: [(reference_declarator (identifier) @variable) (_ declarator: (reference_declarator (identifier) @variable))])
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
(function_declarator declarator: (field_identifier) @override (virtual_specifier))
