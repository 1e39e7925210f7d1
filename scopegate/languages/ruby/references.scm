; A symbol is how callbacks and `&:net` name a method.
[(identifier) (constant) (simple_symbol)] @name
(scope_resolution scope: (_) @receiver name: (_) @name)
; A block is no argument: any method may be given one.
(call receiver: (_)? @receiver method: [(identifier) (constant)] @name arguments: (_)? @arguments) @call
(argument_list (pair key: [(hash_key_symbol) (simple_symbol) (string)] @name value: (_)? @value) @keyword)
[(splat_argument) (hash_splat_argument) (forward_argument) (block_argument)] @spread
