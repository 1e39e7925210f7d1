[(assignment left: (identifier) @variable right: (_) @value) (operator_assignment left: (identifier) @variable right: (_) @value)]
[(assignment left: (instance_variable) @field right: (_) @value) (operator_assignment left: (instance_variable) @field right: (_) @value)]
((call !receiver method: (_) @_verb arguments: (_ (simple_symbol) @field))
  (#match? @_verb "delegat|attr|accessor|^(enum|field|property|option|param|monetize)$"))
[(method_parameters (identifier) @variable) (block_parameters (identifier) @variable) (lambda_parameters (identifier) @variable)]
[(optional_parameter name: (_) @variable) (keyword_parameter name: (_) @variable) (splat_parameter name: (_) @variable)]
[(hash_splat_parameter name: (_) @variable) (block_parameter name: (_) @variable) (destructured_parameter (identifier) @variable)]
[(left_assignment_list (identifier) @variable) (exception_variable (identifier) @variable) (for pattern: (identifier) @variable)]
; A symbol may be a key, and `cart.total = 1` calls another method than `cart.total`.
[(simple_symbol) @label (assignment left: (call method: (_) @label))]

(parenthesized_statements . (_) @value .) @expression
(superclass (_) @base)
((call !receiver method: (_) @_verb arguments: (_ [(constant) (scope_resolution)] @base)) (#any-of? @_verb "include" "extend" "prepend"))
((method name: (_) @open) (#eq? @open "method_missing"))
((call method: (_) @open) (#match? @open "^(define_(singleton_)?method|(class|module)_eval|delegate_missing_to)$"))
(module name: (_) @open)
((call method: (_) @_verb block: (_) @foreign) (#match? @_verb "_(eval|exec)$|^new$"))
; A prepended module takes a call before the class does.
((class body: (_ (call !receiver method: (_) @_verb))) @guard (#eq? @_verb "prepend"))
