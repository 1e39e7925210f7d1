; cues: @RequestMapping | @GetMapping | @PostMapping | @PutMapping | @PatchMapping | @DeleteMapping

; Spring
((method_declaration (modifiers (_ name: (identifier) @method) @route @whole) name: (_) @own)
 (#match? @method "^(Get|Post|Put|Patch|Delete|Request)Mapping$"))
((annotation arguments: (_ . [(string_literal) (element_value_array_initializer) (identifier) (field_access) (binary_expression)] @address)) @about)
((annotation arguments: (_ (element_value_pair key: (_) @_key value: (_) @address))) @about (#match? @_key "^(value|path)$"))
((annotation arguments: (_ (element_value_pair key: (_) @_key value: (_) @method))) @about (#eq? @_key "method"))
((_ (modifiers (annotation name: (_) @_name arguments: (_ . [(string_literal) (element_value_array_initializer) (identifier) (field_access) (binary_expression)] @address)))
  body: [(class_body) (interface_body)]) @group
 (#eq? @_name "RequestMapping"))
((_ (modifiers (annotation name: (_) @_name arguments: (_ (element_value_pair key: (_) @_key value: (_) @address))))
  body: [(class_body) (interface_body)]) @group
 (#eq? @_name "RequestMapping") (#match? @_key "^(value|path)$"))
((interface_declaration (modifiers (_ name: (_) @_name))) @group @client (#eq? @_name "FeignClient"))
