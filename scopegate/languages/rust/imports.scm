[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import
((attribute_item) @import . (attribute_item)? . [(use_declaration) (extern_crate_declaration) (mod_item !body)])

(use_declaration argument: [(identifier) @name @source (scoped_identifier path: (_) @source name: (_) @name)])
(use_declaration argument: (use_as_clause path: [(identifier) @name @source (scoped_identifier path: (_) @source name: (_) @name)] alias: (_) @alias))
(scoped_use_list path: (_) @source list: (use_list [
  (identifier) @name
  (scoped_identifier name: (_) @name)
  (use_as_clause path: [(identifier) @name (self) (scoped_identifier name: (_) @name)] alias: (_) @alias)
]))
(scoped_use_list path: (_) @path list: (use_list (self)))
(use_declaration argument: (use_list [(identifier) @name @source (scoped_identifier path: (_) @source name: (_) @name)]))
(use_wildcard (_) @source)
(extern_crate_declaration name: (_) @name @source alias: (_)? @alias)
(mod_item name: (_) @name @source !body)

((attribute_item (attribute . (identifier) @_attribute)) . (attribute_item)? . (attribute_item)? . (_) @guard (#eq? @_attribute "cfg"))
((source_file (inner_attribute_item (attribute . (identifier) @_attribute))) @guard (#eq? @_attribute "cfg"))
(macro_invocation) @guard
(source_file [(macro_invocation) @makes.names (expression_statement (macro_invocation) @makes.names)])
