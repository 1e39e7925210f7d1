; cues: rescue | suppress
((_ (rescue !exceptions body: (_)? @handler) @clause) @handled.before)
((_ (rescue exceptions: (_) @_types body: (_)? @handler) @clause) @handled.before
  (#match? @_types "(^|[\\s,])(::)?(StandardError|Exception)\\b"))
(exception_variable (_) @error)
(rescue_modifier body: (_) @handled handler: (_) @handler)
((call method: (_) @_method arguments: (_) @_types block: (_) @handled)
  (#eq? @_method "suppress") (#match? @_types "(^|[\\s,(])(::)?(StandardError|Exception)\\b"))

[(call) (retry) (yield) (super) (global_variable)] @action
; A name that stands alone is a call, as `raise` is.
[(then (identifier) @action) (begin (identifier) @action) (body_statement (identifier) @action)]
[(rescue_modifier (identifier) @action) (if_modifier body: (identifier) @action) (unless_modifier body: (identifier) @action)]
(element_reference) @step
