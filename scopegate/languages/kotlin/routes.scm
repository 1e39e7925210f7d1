; cues: @RequestMapping | @GetMapping | @PostMapping | @PutMapping | @PatchMapping | @DeleteMapping

; Spring
((function_declaration
  (modifiers (annotation [(user_type) @method (constructor_invocation (user_type) @method)]) @route @whole)
  name: (_) @own)
 (#match? @method "^(Get|Post|Put|Patch|Delete|Request)Mapping$"))
((annotation (constructor_invocation (value_arguments (value_argument (_) @address .) @_argument))) @about
 (#match? @_argument "^((value|path)\\s*=|[^=]*$)"))
((annotation (constructor_invocation (value_arguments (value_argument (_) @method .) @_argument))) @about
 (#match? @_argument "^method\\s*="))
((class_declaration
  (modifiers (annotation (constructor_invocation (user_type) @_name (value_arguments (value_argument (_) @address .) @_argument))))) @group
 (#eq? @_name "RequestMapping") (#match? @_argument "^((value|path)\\s*=|[^=]*$)"))
((class_declaration (modifiers (annotation) @_annotation)) @group @client (#match? @_annotation "^@FeignClient"))
