(package_declaration [(identifier) (scoped_identifier)] @package)
((_ type: (_) @type declarator: (variable_declarator name: (_) @variable)) (#not-eq? @type "var"))
(variable_declarator name: (_) @variable value: (_)? @value)
((_ type: (_) @type name: (identifier) @variable) (#not-eq? @type "var"))
(instanceof_expression right: (_) @type name: (_) @variable)
[(enhanced_for_statement name: (_) @variable) (resource name: (_) @variable) (catch_formal_parameter name: (_) @variable)]
[(lambda_expression parameters: (identifier) @variable) (inferred_parameters (identifier) @variable) (type_pattern (identifier) @variable)]
[(type_parameter (type_identifier) @variable) (class_declaration name: (_) @variable) (record_declaration name: (_) @variable)]
[(element_value_pair key: (_) @label) (switch_label (identifier) @label) (labeled_statement (identifier) @label)]

(parenthesized_expression (_) @value) @expression
(cast_expression type: (_) @type) @expression
[(superclass (_) @base) (extends_interfaces (_ (_) @base))]
(super_interfaces (_ (_) @interface))
((method_declaration (modifiers (marker_annotation name: (_) @_mark)) name: (_) @override) (#eq? @_mark "Override"))
([(marker_annotation name: (_) @open) (annotation name: (_) @open)]
  (#match? @open "(Data|Value|Getter|Setter|Builder|With|Delegate|ArgsConstructor|Slf4j|Log\\w*)$"))
(class_body) @foreign
