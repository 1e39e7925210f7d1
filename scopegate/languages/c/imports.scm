(preproc_include path: (_) @source) @import
((preproc_call argument: (_) @_argument) @import (#match? @_argument "^once\\b"))

; An include guard is no condition.
((preproc_ifdef "#ifndef" @import name: (_) @_tested @import . (comment)* . (preproc_def name: (_) @_defined) @import "#endif" @import)
  (#eq? @_tested @_defined))
((preproc_ifdef) @guard (#not-match? @guard "\\A#\\s*ifndef\\s+(\\w+)\\b[^#]*#\\s*define\\s+\\1\\b"))
(preproc_if) @guard
