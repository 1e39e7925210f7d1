((call !receiver method: (_) @_verb arguments: (argument_list . (_) @source)) @import (#any-of? @_verb "require" "require_relative"))
((call !receiver method: (_) @_verb arguments: (argument_list . (simple_symbol) @name . (_) @source)) @import (#eq? @_verb "autoload"))

[(if) (unless) (if_modifier) (unless_modifier) (conditional) (case) (case_match) (rescue_modifier)] @guard
(binary operator: ["&&" "||" "and" "or"]) @guard
(_ (rescue)) @guard
; These run later, if at all.
[(method) (singleton_method) (block) (do_block)] @guard
((call method: (_) @_verb) @guard (#eq? @_verb "autoload"))

((identifier) @makes.names
  (#any-of? @makes.names "method_missing" "const_missing" "const_set" "define_method" "define_singleton_method"
    "class_eval" "module_eval" "delegate" "delegate_missing_to" "def_delegator" "def_delegators"))
