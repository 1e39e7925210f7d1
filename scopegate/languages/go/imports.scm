[(package_clause) (import_declaration)] @import
(import_spec name: (package_identifier) @alias path: (_) @source)
(import_spec name: [(dot) (blank_identifier)] path: (_) @source)
(import_spec !name path: (_) @path)

; A file that is built only on request may import what is only then generated.
((source_file) @guard (#match? @guard "\\A(?:(?!package ).*\\n)*//(go:build| ?\\+build) "))
