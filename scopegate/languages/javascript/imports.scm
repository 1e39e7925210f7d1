[(import_statement) (export_statement source: (_)) (export_statement (export_clause))] @import
(import_statement . source: (_) @source)
(import_statement (import_clause [(identifier) @alias (namespace_import (_) @alias)]) source: (_) @source)
(import_statement (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @alias))) source: (_) @source)
(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @alias)) source: (_)? @source)
(export_statement (namespace_export (_) @alias) source: (_) @source)
(export_statement "*" source: (_) @source)
((assignment_expression left: (_) @_exports right: (object (shorthand_property_identifier) @import @name)) (#eq? @_exports "module.exports"))

(export_statement declaration: (_ (variable_declarator name: [(object_pattern) (array_pattern)] @makes.names)))
((identifier) @makes.names (#eq? @makes.names "exports"))
((member_expression) @makes.names (#eq? @makes.names "module.exports"))

[(try_statement) (if_statement) (switch_statement) (ternary_expression)] @guard
(binary_expression operator: ["&&" "||" "??"]) @guard
((call_expression function: (_) @_function) @guard (#match? @_function "^(expect|assert)\\b"))
((comment) @excuse (#match? @excuse "@ts-(ignore|expect-error)|import/no-unresolved|(vite-|webpack)[iI]gnore"))
((pair key: (_) @_key value: (true)) @makes.modules (#eq? @_key "virtual"))
