; cues: Route::

; Laravel
((_ name: (name) @method arguments: (arguments . (argument (_) @address .) . (argument)? @handler)) @route
 (#match? @method "^(get|post|put|patch|delete|options|any|redirect|permanentRedirect)$") (#match? @route "^\\\\?Route::"))
((_ name: (name) @_name arguments: (arguments . (argument (_) @address .) . (argument)? @handler)) @route.get
 (#match? @_name "^(view|inertia|livewire)$") (#match? @route.get "^\\\\?Route::"))
((_ name: (name) @_name arguments: (arguments . (argument) @method . (argument (_) @address .) . (argument)? @handler)) @route
 (#eq? @_name "match") (#match? @route "^\\\\?Route::"))
((_ name: (name) @_name arguments: (arguments . (argument (_) @address @nests .) . (argument) @handler)) @route.laravel_resource
 (#eq? @_name "resource") (#match? @route.laravel_resource "^\\\\?Route::"))
((_ name: (name) @_name arguments: (arguments . (argument (_) @address @nests .) . (argument) @handler)) @route.laravel_api_resource
 (#eq? @_name "apiResource") (#match? @route.laravel_api_resource "^\\\\?Route::"))
((member_call_expression name: (name) @_name arguments: (_) @only) @chained (#eq? @_name "only"))
((member_call_expression name: (name) @_name arguments: (_) @except) @chained (#eq? @_name "except"))

((_ name: (name) @_name arguments: (arguments . (argument (_) @address .))) @group
 (#eq? @_name "prefix") (#match? @group "^\\\\?Route::"))
((_ name: (name) @_name arguments: (arguments (argument [(array_creation_expression (_) @guard) (string) @guard (encapsed_string) @guard (class_constant_access_expression) @guard]))) @group
 (#eq? @_name "middleware") (#match? @group "^\\\\?Route::"))
((_ name: (name) @guard) @group (#match? @guard "^(can|withoutMiddleware)$") (#match? @group "^\\\\?Route::"))
((_ name: (name) @_name arguments: (arguments . (argument (array_creation_expression (array_element_initializer . (_) @_key . (_) @address))))) @group
 (#eq? @_name "group") (#match? @_key "^.prefix.$"))
((_ name: (name) @_name arguments: (arguments . (argument (array_creation_expression (array_element_initializer . (_) @_key . [(array_creation_expression (_) @guard) (string) @guard]))))) @group
 (#eq? @_name "group") (#match? @_key "^.middleware.$"))
