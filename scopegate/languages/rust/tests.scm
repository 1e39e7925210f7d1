((attribute . [(identifier) @_name (scoped_identifier name: (_) @_name)]) @test
  (#match? @_name "^(test|rstest|test_case|test_matrix|\\w+_test|quickcheck|proptest)$"))

; No pattern here repeats over attributes, since that takes cubic time in a long list of cases. They look two ahead.
((attribute_item (attribute . (identifier) @_name arguments: (_) @_condition)) @test_only
  . [(function_item) (mod_item body: (_)) (impl_item) (struct_item) (enum_item) (trait_item) (type_item) (const_item)
    (static_item) (macro_definition) (field_declaration) (enum_variant)]
  (#eq? @_name "cfg") (#match? @_condition "^\\(\\s*(all\\s*\\(([^()]|\\([^()]*\\))*?)?\\btest\\s*[,)]"))
((attribute_item (attribute . (identifier) @_name arguments: (_) @_condition)) @test_only
  . [(attribute_item) (line_comment)]
  . [(function_item) (mod_item body: (_)) (impl_item) (struct_item) (enum_item) (trait_item) (type_item) (const_item)
    (static_item) (macro_definition) (field_declaration) (enum_variant) (attribute_item) (line_comment)]
  (#eq? @_name "cfg") (#match? @_condition "^\\(\\s*(all\\s*\\(([^()]|\\([^()]*\\))*?)?\\btest\\s*[,)]"))
((attribute_item) @_attribute . (line_comment)? . (mod_item !body) @test_only (#eq? @_attribute "#[cfg(test)]"))

((macro_invocation macro: [(identifier) @_name (scoped_identifier name: (_) @_name)]) @assertion
  (#match? @_name "^((debug_|prop_)?assert\\w*|\\w+_snapshot|panic)$"))
((call_expression function: [(identifier) @_name (scoped_identifier name: (_) @_name) (field_expression field: (_) @_name)]) @assertion
  (#match? @_name "^(assert\\w*|(unwrap|expect)_err)$"))
((token_tree (identifier) @assertion . "!") (#match? @assertion "^(debug_|prop_)?assert"))
((attribute_item (attribute . (identifier) @_name)) @assertion @mark.may_fail (#eq? @_name "should_panic"))

((attribute_item (attribute . (identifier) @_name)) @mark.always (#eq? @_name "ignore"))
((attribute_item (attribute . (identifier) @_name arguments: (token_tree (identifier) @_applied) @_arguments)) @mark.always
  (#eq? @_name "cfg_attr") (#eq? @_applied "ignore") (#match? @_arguments "^\\(\\s*(test|true|all\\(\\s*\\))\\s*,"))
((attribute_item (attribute . (identifier) @_name arguments: (token_tree (identifier) @_applied) @_arguments)) @mark.sometimes
  (#eq? @_name "cfg_attr") (#eq? @_applied "ignore") (#not-match? @_arguments "^\\(\\s*miri\\s*,"))

; `#[cfg]` marks a function or a module. On a statement, it is a condition.
((attribute_item (attribute . (identifier) @_name)) @mark.none
  . [(attribute_item) (line_comment)]?
  . [(use_declaration) (extern_crate_declaration) (mod_item !body) (let_declaration) (expression_statement) (_expression) (match_arm)
    (field_initializer) (field_declaration) (enum_variant) (const_item) (static_item) (parameter)]
  (#eq? @_name "cfg"))
((_ (attribute . (identifier) @_name arguments: (_) @_condition)) @mark.always
  (#eq? @_name "cfg")
  (#match? @_condition "^\\(\\s*(all\\s*\\(([^()]|\\([^()]*\\))*?)?\\b(any\\s*\\(\\s*\\)|not\\s*\\(\\s*(test|all\\(\\))\\s*\\)|false|FALSE|never)\\s*[,)]"))
((_ (attribute . (identifier) @_name arguments: (_) @_condition)) @mark.sometimes
  (#eq? @_name "cfg") (#match? @_condition "\\b(windows|unix|target_\\w+)\\b"))
((_ (attribute . (identifier) @_name arguments: (_) @_condition)) @mark.perhaps
  (#eq? @_name "cfg") (#not-match? @_condition "^\\(\\s*test\\s*\\)$"))
((attribute_item (attribute . (identifier) @_name)) . (expression_statement (return_expression) @mark.sometimes) (#eq? @_name "cfg"))
((return_expression) @mark.leaves (#match? @mark.leaves "^return(\\s+Ok\\(\\s*\\(\\)\\s*\\))?$"))

((attribute_item (attribute . [(identifier) @_name (scoped_identifier path: (_) @_name)] arguments: (_))) @case
  (#any-of? @_name "case" "test_case"))
((attribute_item (attribute . (identifier) @_name arguments: (token_tree (identifier) @_applied))) @case
  (#eq? @_name "cfg_attr") (#any-of? @_applied "case" "test_case"))
((let_declaration pattern: (identifier) @_name value: [(array_expression) @table (reference_expression (array_expression) @table)])
  (#match? @_name "(^tests|cases)$"))

[(if_expression) (match_arm) (let_declaration alternative: (_))] @condition
((attribute_item (attribute . (identifier) @_name)) . (expression_statement) @condition (#eq? @_name "cfg"))
[(closure_expression) (async_block) (function_item)] @closure
((if_expression condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^\\(?false\\)?($| *&&[^|]*$)"))
((attribute_item) @_attribute . (expression_statement) @muted (#match? @_attribute "^#\\[cfg\\((any\\(\\)|not\\(test\\)|false|FALSE|never)\\)"))
((let_declaration "_" value: (call_expression function: (_) @_function) @muted) (#match? @_function "\\bcatch_unwind$"))
