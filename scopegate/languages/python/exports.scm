((_ left: (identifier) @_all right: (_ (string (string_content) @listed))) (#eq? @_all "__all__"))
(module (import_from_statement
  module_name: (relative_import)
  name: [(dotted_name) @name (aliased_import alias: (_) @name)]))
(module (import_from_statement module_name: (_) @all (wildcard_import)))
