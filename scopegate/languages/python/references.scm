(identifier) @name
(attribute object: (_) @receiver attribute: (_) @name)
(call
  function: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]
  arguments: [(argument_list) @arguments (generator_expression) @argument]) @call
(keyword_argument name: (_) @name value: (_) @value) @keyword
[(list_splat) (dictionary_splat)] @spread
