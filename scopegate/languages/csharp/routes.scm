; cues: [Http | [Route | .MapGet( | .MapPost( | .MapPut( | .MapPatch( | .MapDelete( | .MapMethods( | .MapGroup(

; ASP.NET controllers. A verb with no template of its own takes that of the method's [Route].
((method_declaration
  (attribute_list (attribute name: (_) @method (attribute_argument_list . (attribute_argument !name . (_) @address))) @route @tokens @caseless)
  name: (_) @own)
 (#match? @method "^Http(Get|Post|Put|Patch|Delete|Head|Options)$"))
((method_declaration (attribute_list (attribute name: (_) @method) @_verb) name: (_) @own) @route @tokens @caseless
 (#match? @_verb "^Http(Get|Post|Put|Patch|Delete|Head|Options)(\\(\\s*(\\)|\\w+\\s*=)|$)"))
((method_declaration
  (attribute_list (attribute name: (_) @_name (attribute_argument_list . (attribute_argument . (_) @address))))
  name: (_) @own) @route @tokens @caseless
 (#eq? @_name "Route"))
((attribute) @about @absolute (#match? @about "^Http\\w+\\(\"~?/"))
((method_declaration (attribute_list (attribute) @absolute)) @about (#match? @absolute "^Route\\(\"~?/"))
((class_declaration (attribute_list (attribute name: (_) @_name (attribute_argument_list . (attribute_argument . (_) @address))))) @group
 (#match? @_name "^Route(Prefix)?$"))
((class_declaration (base_list . (_) @inherits)) @group (#not-match? @inherits "^(Api)?Controller(Base)?$"))

; Minimal APIs
((invocation_expression
  function: (member_access_expression expression: (_) @on name: (_) @method)
  arguments: (argument_list . (argument (_) @address) (argument) @handler .)) @route @caseless
 (#match? @method "^Map(Get|Post|Put|Patch|Delete|Methods)$"))
((invocation_expression function: (member_access_expression name: (_) @_name) arguments: (argument_list . (_) . (_) @method)) @about
 (#eq? @_name "MapMethods"))
((invocation_expression
  function: (member_access_expression expression: (_) @on name: (_) @_name)
  arguments: (argument_list . (argument (_) @address))) @group
 (#eq? @_name "MapGroup"))
((invocation_expression function: (member_access_expression name: (_) @guard)) @chained
 (#match? @guard "^(RequireAuthorization|AllowAnonymous|DisableAntiforgery)$"))
(variable_declarator name: (_) @name (invocation_expression) @value)
