; cues: .HandleFunc( | .Handle( | go-chi/ | gin-gonic/ | labstack/echo | gofiber/ | gorilla/mux | httprouter | .GET(
; cues: .POST(

; net/http, chi, Gin, Echo, Fiber, gorilla/mux and httprouter. A client's call has a result that is used.
((expression_statement (call_expression
  function: (selector_expression operand: (_) @on field: (_) @method)
  arguments: (argument_list . (_) @address (_) @handler .) @arguments) @route)
 (#match? @method "^(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|Get|Post|Put|Patch|Delete|Head|Options|Any|All)$")
 (#match? @address "^[\"`](/|[\"`]$)|\\+ *\"/"))
((call_expression
  function: (selector_expression operand: (_) @on field: (_) @_name)
  arguments: (argument_list . (_) @address . (_) @handler .)) @route
 (#match? @_name "^Handle(Func)?$") (#match? @address "^[\"`]([A-Z]+ +)?/|\\+ *\"/|(?i:path|route|pattern)$"))
((call_expression
  function: (selector_expression operand: (_) @on field: (_) @_name)
  arguments: (argument_list . (_) @method . (interpreted_string_literal) @address . (_) @handler .)) @route
 (#match? @_name "^(Method|MethodFunc|Handle|Handler|HandlerFunc|Add)$") (#match? @address "^\"/"))
((call_expression function: (selector_expression field: (_) @_name) arguments: (_) @method) @chained (#eq? @_name "Methods"))
((call_expression
  function: (selector_expression operand: (_) @on field: (_) @_name)
  arguments: (argument_list . [(interpreted_string_literal) (raw_string_literal) (identifier) (selector_expression) (binary_expression)] @address)) @group
 (#match? @_name "^(Group|Route|PathPrefix)$"))
((call_expression function: (selector_expression field: (_) @_name) arguments: (argument_list . (_) [(identifier) (selector_expression) (call_expression)] @guard)) @about
 (#eq? @_name "Group"))
((call_expression function: (selector_expression operand: (_) @on field: (_) @_name) arguments: (argument_list (_) @guard)) @group
 (#eq? @_name "With"))
((call_expression
  function: (selector_expression operand: (_) @on field: (_) @_name)
  arguments: (argument_list . (_) @address . (_) @target .)) @mount
 (#eq? @_name "Mount") (#match? @address "^\"/"))
((statement_list (expression_statement (call_expression
  function: (selector_expression operand: (_) @on field: (_) @_name)
  arguments: (argument_list (_) @used)))) @block
 (#eq? @_name "Use"))
(_ left: (expression_list . (_) @name .) right: (expression_list . (call_expression) @value .))
