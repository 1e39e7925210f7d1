; cues: APIRouter | FastAPI( | Blueprint | @router. | _router. | @app. | @api. | @bp. | _bp. | blueprint. | .route(
; cues: .add_url_rule( | .include_router( | .register_blueprint( | urlpatterns | router.register(

; FastAPI and Flask
((decorated_definition
  (decorator (call
    function: (attribute object: (_) @on attribute: (_) @method)
    arguments: (argument_list . [(string) (identifier) (attribute) (binary_operator)] @address))) @route
  definition: (_ name: (_) @own))
 (#match? @method "^(get|post|put|patch|delete|head|options|websocket)$")
 (#not-match? @on "mock|^responses$|^respx$"))
((decorated_definition
  (decorator (call
    function: (attribute object: (_) @on attribute: (_) @method)
    arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @address)))) @route
  definition: (_ name: (_) @own))
 (#match? @method "^(get|post|put|patch|delete|head|options|websocket)$") (#match? @_key "^(path|rule)$"))
((decorated_definition
  (decorator (call
    function: (attribute object: (_) @on attribute: (_) @_function)
    arguments: (argument_list . [(string) (identifier) (attribute) (binary_operator)] @address))) @route.get
  definition: (_ name: (_) @own))
 (#match? @_function "^(api_)?route$"))
((call
  function: (attribute object: (_) @on attribute: (_) @_function)
  arguments: (argument_list . (string) @address . (_) @handler)) @route.get
 (#match? @_function "^add_(url_rule|api_route)$"))
((call function: [(identifier) @_class (attribute attribute: (_) @_class)]) @group
 (#match? @_class "^(APIRouter|Blueprint|FastAPI)$"))
((call
  function: (attribute object: (_) @on attribute: (_) @_function)
  arguments: (argument_list . [(identifier) (attribute) (call)] @target)) @mount
 (#match? @_function "^(include_router|register_blueprint)$"))
((call arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @address))) @about
 (#match? @_key "^(url_)?prefix$"))
([(call arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @method)))
  (decorator (call arguments: (argument_list (keyword_argument name: (_) @_key value: (_) @method))))] @about
 (#eq? @_key "methods"))
((call arguments: (argument_list (keyword_argument name: (_) @_key value: (list (_) @guard)))) @about
 (#eq? @_key "dependencies"))
((decorator (call arguments: (argument_list (keyword_argument name: (_) @_key value: (list (_) @guard))))) @about
 (#eq? @_key "dependencies"))
(assignment left: (_) @name right: [(call) (list)] @value)

; Django, and the routers of Django REST framework
((call function: (identifier) @_function arguments: (argument_list . (string) @address . [(identifier) (attribute) (call)] @handler)) @route
 (#match? @_function "^(path|re_path|url)$") (#not-match? @handler "^include\\("))
((call function: (identifier) @_function arguments: (argument_list . (string) @address (call function: (identifier) @_include))) @group
 (#match? @_function "^(path|re_path|url)$") (#eq? @_include "include"))
((call function: (identifier) @_function arguments: (argument_list . [
  (string) @module
  (identifier) @target
  (attribute object: (_) @target)
  (tuple . [(string) @module (identifier) @target (attribute object: (_) @target)])])) @mount
 (#eq? @_function "include"))
((list_splat (attribute object: (_) @target attribute: (_) @_urls)) @mount (#eq? @_urls "urls"))
((assignment left: (identifier) @_name right: (list) @group) (#match? @_name "patterns$|urls$"))
((call function: (attribute object: (_) @on attribute: (_) @_function) arguments: (argument_list . (string) @address . (_) @handler)) @route
 (#eq? @_function "register") (#match? @on "(?i)router"))
