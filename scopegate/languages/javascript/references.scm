[(identifier) (shorthand_property_identifier)] @name
(member_expression object: (_) @receiver property: (_) @name)
(call_expression
  function: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]
  arguments: [(arguments) @arguments (template_string) @argument]) @call
(new_expression
  constructor: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]
  arguments: (_)? @arguments) @call
(spread_element) @spread
