; cues: "express" | 'express' | fastify | Hono | @ts-rest | openapi: | router({ | createTRPCRouter( | .route(
; cues: outer.get( | outer.post( | outer.put( | outer.patch( | outer.delete( | outer.all( | outer.use( | app.get(
; cues: app.post( | app.put( | app.patch( | app.delete( | app.all( | app.use( | server.get( | server.post( | /route.
; cues: /page. | pages/

; Express, and the routers that are written like it. A client's `api.get("/x", options)` is awaited or returned.
((expression_statement (call_expression
  function: (member_expression object: (_) @on property: (_) @method)
  arguments: (arguments . [(string) (template_string) (array) (identifier) (binary_expression)] @address [(identifier) (member_expression) (call_expression) (arrow_function) (function_expression)] @handler .) @arguments) @route)
 (#match? @method "^(get|post|put|patch|delete|head|options|all)$")
 (#match? @on "(?i)^(this\\.)?\\w*(app|router|routes?|server|fastify)$|^(api|r|v\\d)$"))
((call_expression
  function: (member_expression object: (call_expression) @_before property: (_) @method)
  arguments: (arguments . (string) @address (_) @handler .) @arguments) @route
 (#match? @method "^(get|post|put|patch|delete|head|options|all)$")
 (#match? @_before "^(new Hono|(express\\.)?Router\\(|\\w*([rR]outer|[aA]pp)\\s*\\.)"))
((call_expression
  function: (member_expression object: (_) @on property: (_) @method)
  arguments: (arguments . (string) @address (_) @handler .) @arguments) @route
 (#match? @method "^(get|post|put|patch|delete|head|options|all)$")
 (#match? @on "^(\\w*([rR]outer|[aA]pp)|new Hono(<.*>)?\\(\\))$") (#match? @address "^./"))
((call_expression function: (member_expression object: (_) @on property: (_) @_route) arguments: (arguments . (string) @address .)) @group
 (#eq? @_route "route"))
((call_expression
  function: (member_expression object: (call_expression) @_before property: (_) @method)
  arguments: (arguments (_) @handler .) @arguments) @route
 (#match? @method "^(get|post|put|patch|delete|head|options|all)$")
 (#match? @_before "^[\\w.]+\\s*\\.route\\(\\s*['\"][^,)]*\\)"))
((call_expression
  function: (member_expression object: (_) @on property: (_) @_use)
  arguments: (arguments . (string) @address [(identifier) (member_expression)] @target .) @arguments) @mount
 (#match? @_use "^(use|route)$") (#match? @address "^./")
 (#not-match? @target "(?i)middleware|limit|cors|logg|pars|^(require|ensure|check|verify|is|authenticate)|^auth$|guard"))
((call_expression
  function: (member_expression object: (_) @on property: (_) @_use)
  arguments: (arguments . (identifier) @target .)) @mount
 (#eq? @_use "use") (#match? @target "\\w(Router|Routes)$"))
((call_expression
  function: (member_expression object: (_) @on property: (_) @_use)
  arguments: (arguments . (string) @address (call_expression function: (identifier) @_require arguments: (arguments (string) @module)) .)) @mount
 (#eq? @_use "use") (#eq? @_require "require"))
((_ (expression_statement (call_expression
  function: (member_expression object: (_) @on property: (_) @_use)
  arguments: (arguments (_) @used) @_all))) @block
 (#eq? @_use "use") (#not-match? @_all "^\\(\\s*['\"`]") (#not-match? @used "\\w(Router|Routes)$"))

; A route as an object: Fastify, hapi, ts-rest, and tRPC's OpenAPI metadata
((object (pair key: (_) @_path value: [(string) (template_string)] @address)) @route
 (#match? @_path "^(path|url)$") (#match? @route "\\bmethod:") (#match? @route "\\b(responses:|handler\\b)"))
((pair key: (_) @_openapi value: (object (pair key: (_) @_path value: (_) @address)) @route @whole)
 (#eq? @_openapi "openapi") (#eq? @_path "path"))
((object (pair key: (_) @_method value: (_) @method)) @about (#eq? @_method "method"))

; tRPC. A key is a procedure, or a router from elsewhere, unless it holds keys of its own.
((call_expression
  function: [(identifier) @_router (member_expression property: (_) @_router)]
  arguments: (arguments . (object [
    (pair key: (_) @key value: [(identifier) (member_expression) (call_expression)] @handler) @route
    (shorthand_property_identifier) @key @handler @route
    (pair key: (_) @key value: (object)) @group])))
 (#match? @_router "^(router|createTRPCRouter)$") (#not-match? @handler "^(\\w+\\.)?(router|createTRPCRouter)\\("))
((call_expression
  function: [(identifier) @_router (member_expression property: (_) @_router)]
  arguments: (arguments . (object (pair value: (object [
    (pair key: (_) @key value: [(identifier) (member_expression) (call_expression)] @handler) @route
    (shorthand_property_identifier) @key @handler @route
    (pair key: (_) @key value: (object)) @group])))))
 (#match? @_router "^(router|createTRPCRouter)$"))
((call_expression
  function: [(identifier) @_router (member_expression property: (_) @_router)]
  arguments: (arguments . (object (pair value: (object (pair value: (object [
    (pair key: (_) @key value: (_) @handler) @route
    (shorthand_property_identifier) @key @handler @route])))))))
 (#match? @_router "^(router|createTRPCRouter)$"))
((pair key: (_) @key value: (call_expression function: [(identifier) @_router (member_expression property: (_) @_router)])) @group
 (#match? @_router "^(router|createTRPCRouter)$"))
((pair value: (call_expression function: (member_expression object: (_) @guard property: (_) @method))) @about
 (#match? @method "^(query|mutation|subscription)$"))

; Next.js. conventions.toml says in which files these count.
((export_statement [
  (function_declaration name: (_) @method @own)
  (lexical_declaration (variable_declarator name: [(identifier) (object_pattern)] @method @own))
  (export_clause (export_specifier (identifier) @method .))]) @route.exported_method @whole
 (#match? @method "\\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\\b"))
(export_statement "default") @route.default_export @whole
((export_statement (export_clause) @_names) @route.default_export @whole (#match? @_names "\\bdefault\\s*[,}]"))
(export_statement "*") @route.exported_method @whole
