; A doc comment that PHPUnit or Doctrine obeys is a decorator.
((comment) @decorator (#match? @decorator "^/\\*\\*(?s:.*)[\\s*]@((test|testWith|dataProvider|depends|requires)\\b|[A-Z]\\w*[(\\\\])"))
((comment) @comment (#not-match? @comment "^/\\*\\*(?s:.*)[\\s*]@((test|testWith|dataProvider|depends|requires)\\b|[A-Z]\\w*[(\\\\])"))
(attribute_group) @decorator
[(const_declaration) (property_declaration)] @wrapper

(class_declaration name: (_) @name body: (_) @body) @definition.class
(interface_declaration name: (_) @name body: (_) @body) @definition.interface
(trait_declaration name: (_) @name body: (_) @body) @definition.interface
(enum_declaration name: (_) @name body: (_) @body) @definition.enum
(enum_case name: (_) @name value: (_)? @body) @definition.member
(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @definition.function
((method_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.constructor (#eq? @name "__construct"))
(method_declaration name: (_) @name parameters: (_) @parameters body: (_)? @body) @definition.function
(const_element . (name) @name (_) @body .) @definition.variable
(property_element name: (_ (name) @name) default_value: (_)? @body) @definition.variable

((function_call_expression function: (name) @_function arguments: (_ . (_ [(string) (encapsed_string)] @name) . (_) @body)) @definition.variable
  (#eq? @_function "define"))
((function_call_expression function: (name) @_function arguments: (_ . (_ [(string) (encapsed_string)] @name) . (_) @body)) @definition.function
  (#eq? @_function "dataset"))

; What is chained to a Pest test, as `->skip()` is, belongs to it.
((expression_statement (member_call_expression)) @wrapper (#match? @wrapper "^(it|test|todo|arch|describe|(before|after)(Each|All))\\s*\\("))
((function_call_expression function: (name) @name arguments: (_) @body) @definition.function (#match? @name "^(before|after)(Each|All)$"))
((function_call_expression function: (name) @_runner arguments: (_ . (_ (_) @name .) (_ [(anonymous_function) (arrow_function)] @body))) @definition.suite
  (#eq? @_runner "describe"))
((function_call_expression function: (name) @_runner arguments: (_ . (_ (_) @name .) (_ [(anonymous_function body: (_) @body) (arrow_function body: (_) @body)]))) @definition.test
  (#any-of? @_runner "it" "test" "arch"))
((function_call_expression function: (name) @_runner arguments: (_ . (_ [(string) (encapsed_string)] @name) .)) @definition.test
  (#any-of? @_runner "it" "test" "todo" "arch"))
