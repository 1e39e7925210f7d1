; Most patterns tell a declaration by its fields. Naming its node instead adds up to 130 ms of compiling to each.
((comment) @comment (#not-match? @comment "^//(\\a| *swift-tools-version)"))
(multiline_comment) @comment
(attribute) @decorator
[(statements) (computed_property)] @local

((_ declaration_kind: _ @_kind name: (_) @name body: (_) @body) @definition.extension (#eq? @_kind "extension"))
((_ declaration_kind: _ @_kind name: (_) @name body: (_) @body) @definition.enum (#eq? @_kind "enum"))
((_ declaration_kind: _ @_kind name: (_) @name body: (_) @body) @definition.interface (#eq? @_kind "protocol"))
(_ declaration_kind: _ name: (_) @name body: (_) @body) @definition.class
(typealias_declaration "typealias" . (type_identifier) @name "=" (_) @body .) @definition.type
(associatedtype_declaration "associatedtype" . (type_identifier) @name) @definition.type

; The grammar has no node for a list of parameters, so its brackets are captured.
(_ "func" . name: _ @name "(" @parameters ")" @parameters body: (_)? @body) @definition.function
(_ name: "init" @name "(" @parameters ")" @parameters body: (_)? @body) @definition.constructor
(deinit_declaration "deinit" @name body: (_) @body) @definition.function
(subscript_declaration "subscript" @name "(" @parameters ")" @parameters (computed_property) @body) @definition.function
(macro_declaration (simple_identifier) @name "(" @parameters ")" @parameters) @definition.macro

(enum_entry) @wrapper
(enum_entry name: (_) @name @definition.member . (enum_type_parameters) @parameters)
(enum_entry name: (_) @name @definition.member . "=" @body . raw_value: (_) @body)
(enum_entry name: (_) @name @definition.member)

; In `let a = 1, b = 2` and `let (a, b) = pair`, each name is a definition, and they share the rest.
(property_declaration [(pattern (pattern)) ","]) @wrapper
(_ name: (_ (pattern (simple_identifier) @name @definition.variable)))
(_ (_ mutability: _) . name: (_ bound_identifier: (_) @name @definition.variable) ",")
(_ "," . name: (_ bound_identifier: (_) @name @definition.variable))
(_ (_ mutability: _) . name: (_ bound_identifier: (_) @name) value: (_) @body . (willset_didset_block) @body) @definition.variable
(_ (_ mutability: _) . name: (_ bound_identifier: (_) @name) [value: (_) computed_value: (_) (willset_didset_block)] @body .) @definition.variable
(_ name: (_ bound_identifier: (_) @name)) @definition.variable
