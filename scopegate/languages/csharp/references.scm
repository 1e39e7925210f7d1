(identifier) @name
(member_access_expression expression: _ @receiver name: [(identifier) @name (generic_name (identifier) @name)])
(qualified_name qualifier: (_) @receiver name: [(identifier) @name (generic_name (identifier) @name)])
; In `cart?.Items`, the receiver is not in the node of the name. The dot stands for it.
(member_binding_expression "." @receiver name: [(identifier) @name (generic_name (identifier) @name)])
(invocation_expression
  function: [
    (identifier) @name
    (generic_name (identifier) @name)
    (member_access_expression expression: _ @receiver name: [(identifier) @name (generic_name (identifier) @name)])
    (member_binding_expression "." @receiver name: [(identifier) @name (generic_name (identifier) @name)])
  ]
  arguments: (_) @arguments) @call
(conditional_access_expression
  condition: (_) @receiver
  (invocation_expression function: (member_binding_expression name: (identifier) @name) @_binding arguments: (_) @arguments)) @call
(object_creation_expression
  type: [
    (identifier) @name
    (generic_name (identifier) @name)
    (qualified_name qualifier: (_) @receiver name: [(identifier) @name (generic_name (identifier) @name)])
  ]
  arguments: (_)? @arguments) @call
(argument name: (_) @name (_) @value .) @keyword
