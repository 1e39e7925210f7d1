[(using_declaration) (namespace_alias_definition)] @import
(using_declaration "namespace" (_) @source)
((using_declaration (qualified_identifier) @path) @_using (#not-match? @_using "^using\\s+namespace\\b"))
