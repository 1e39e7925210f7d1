((source_file (use_declaration (visibility_modifier) @_pub argument: [
  (scoped_identifier name: (_) @name)
  (use_as_clause alias: (_) @name)
  (scoped_use_list list: (_ [(identifier) @name (scoped_identifier name: (_) @name) (use_as_clause alias: (_) @name)]))
  (use_wildcard (_) @all)]))
 (#eq? @_pub "pub"))
((source_file (mod_item (visibility_modifier) @_pub name: (_) @name)) (#eq? @_pub "pub"))
