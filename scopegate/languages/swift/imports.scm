(import_declaration) @import
(import_declaration ["typealias" "struct" "class" "enum" "protocol" "let" "var" "func"] (identifier) @path)
(import_declaration (identifier . (_) .) @source)
