[(import_declaration) (export_declaration) (package_clause !body)] @import
; A path has no node of its own, so the word before a name stands for its source.
(import_declaration (identifier) @source . (identifier) @name .)
(import_declaration (identifier) @source . (identifier) @name . ",")
(import_declaration (identifier) @source . [(namespace_wildcard) (namespace_selectors (namespace_wildcard))])
(import_declaration (identifier) @source . (namespace_selectors (identifier) @name))
(import_declaration (identifier) @source . [(_ name: (_) @name alias: (_) @alias) (namespace_selectors (_ name: (_) @name alias: (_) @alias))])
