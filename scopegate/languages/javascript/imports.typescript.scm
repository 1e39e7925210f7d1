(import_require_clause (identifier) @alias source: (_) @source)
[(export_statement "=") (ambient_declaration (module))] @makes.names
