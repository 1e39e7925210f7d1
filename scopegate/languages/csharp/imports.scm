[(using_directive) (extern_alias_directive)] @import
; The node of a file-scoped namespace holds the rest of the file.
(file_scoped_namespace_declaration "namespace" @import name: (_) @import ";" @import)
(using_directive name: (_) @alias (_) @path .)
(using_directive !name (_) @source .)
