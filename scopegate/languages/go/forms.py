"""How Go is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "source_file": "block",
        "statement_list var_spec_list": "splice",
        "var_declaration const_declaration": "group",
        "short_var_declaration": "declare left right",
        "var_spec const_spec": "declare name value",
        "assignment_statement": "assign left right",
        "inc_statement dec_statement": "count 0",
        "expression_list": "several",
        "selector_expression": "member operand field",
        "index_expression": "index operand index",
        "composite_literal": "pass body",
        "literal_value": "list",
        "keyed_element": "field key/0 value",
        "variadic_argument": "spread 0",
        "variadic_parameter_declaration": "spread name",
        "parameter_declaration": "names name",
        "func_literal": "function - parameters body",
        "if_statement": "if condition consequence alternative initializer",
        "for_statement": "range :range_clause/left :range_clause/right body",
        "type_assertion_expression": "pass operand",
        "expression_case type_case default_case communication_case": "branch",
        "type_declaration package_clause": "nothing",
    },
    functions={
        "len": "size",
        "reflect.DeepEqual cmp.Equal slices.Equal bytes.Equal": "==",
        "strings.Contains": "contains",
    },
    properties={},
)
