; cues: config/routes | routes.draw

; Rails
((call !receiver method: (identifier) @method arguments: (argument_list . [
  (string) @address
  (simple_symbol) @address
  (pair key: (string) @address value: (_) @handler)])) @route
 (#match? @method "^(get|post|put|patch|delete|options|match)$"))
((call !receiver method: (identifier) @_name) @route.get (#eq? @_name "root"))
((call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @address)) @route.rails_resources @group @item
 (#eq? @_name "resources"))
((call !receiver method: (identifier) @_name arguments: (argument_list (simple_symbol) @address)) @route.rails_resource @group
 (#eq? @_name "resource"))
((call !receiver method: (identifier) @_name arguments: (argument_list . [
  (pair key: [(constant) (scope_resolution)] @handler value: (string) @address)
  (constant) @handler
  (scope_resolution) @handler])) @route
 (#eq? @_name "mount"))

((call !receiver method: (identifier) @_name arguments: (argument_list . [(string) (simple_symbol)] @address) block: (_)) @group
 (#match? @_name "^(namespace|scope)$"))
((call !receiver method: (identifier) @_name block: (_)) @group (#eq? @_name "scope"))
((call !receiver method: (identifier) @_name block: (_)) @group @collection (#eq? @_name "collection"))
((call !receiver method: (identifier) @_name @guard arguments: (_)? @guard block: (_)) @group
 (#match? @_name "^(authenticated?|constraints)$"))

((call arguments: (argument_list (pair key: (_) @_key value: (_) @path))) @about (#match? @_key "^:?(path|at)$"))
((call arguments: (argument_list (pair key: (_) @_key value: (_) @method))) @about (#match? @_key "^:?via$"))
((call arguments: (argument_list (pair key: (_) @_key value: (_) @handler))) @about (#match? @_key "^:?to$"))
((call arguments: (argument_list (pair key: (_) @_key value: (_) @only))) @about (#match? @_key "^:?only$"))
((call arguments: (argument_list (pair key: (_) @_key value: (_) @except))) @about (#match? @_key "^:?except$"))
((call arguments: (argument_list (pair value: (simple_symbol) @collection))) @about (#eq? @collection ":collection"))
