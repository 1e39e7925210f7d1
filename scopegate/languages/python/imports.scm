[(import_statement) (import_from_statement) (future_import_statement)] @import
(import_statement name: (dotted_name . (_) @name) @source)
(import_statement name: (aliased_import name: (_) @source alias: (_) @alias))
(import_from_statement module_name: (_) @source name: [(dotted_name) @name (aliased_import name: (_) @name alias: (_) @alias)])
(import_from_statement module_name: (_) @source (wildcard_import))

; These mean nothing to a file that imports this one.
((if_statement condition: (_) @_condition !alternative) @import (#match? @_condition "^(\\w+\\.)?TYPE_CHECKING$|^__name__ *=="))
((augmented_assignment left: (identifier) @_name) @import (#eq? @_name "__all__"))

[(for_statement left: (identifier) @bound) (named_expression name: (_) @bound) (as_pattern_target (identifier) @bound)]
[(pattern_list (identifier) @bound) (tuple_pattern (identifier) @bound) (list_pattern (identifier) @bound)]
[(list_splat_pattern (identifier) @bound) (as_pattern_target (_ (identifier) @bound))]
(case_pattern (dotted_name . (identifier) @bound .))
(global_statement (identifier) @global)

[(try_statement) (if_statement) (match_statement)] @guard
((with_statement (with_clause) @_clause) @guard (#match? @_clause "suppress|[rR]aises|import"))

((call function: (identifier) @_function) @makes.names (#any-of? @_function "globals" "exec"))
((subscript value: (call function: (identifier) @_function)) @makes.names (#any-of? @_function "locals" "vars"))
((attribute) @makes.names (#match? @makes.names "^(locals|vars)\\(\\)\\.update$"))
((decorator) @makes.names (#match? @makes.names "global_enum"))
((subscript value: (_) @_table) @makes.modules (#match? @_table "^(\\w+\\.)?modules$"))
((attribute) @makes.modules (#match? @makes.modules "^(\\w+\\.)?modules\\.(update|setdefault)$"))
((argument_list . (attribute) @_table) @makes.modules (#eq? @_table "sys.modules"))
((identifier) @makes.modules (#eq? @makes.modules "meta_path"))
((identifier) @makes.packages (#eq? @makes.packages "__path__"))
((argument_list . (call) @_first) @makes.packages (#eq? @_first "globals()"))
