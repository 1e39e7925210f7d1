[(package_declaration) (import_declaration)] @import
(import_declaration (scoped_identifier) @source (asterisk))
(import_declaration (scoped_identifier scope: (_) @source name: (_) @name) .)
