(export_statement (export_clause (export_specifier (_) @name .)))
(export_statement (namespace_export (_) @name))
(export_statement "*" source: (_) @all)
