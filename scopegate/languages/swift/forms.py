"""How Swift is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "source_file": "block",
        "statements": "body",
        "property_declaration": "declare name value",
        "assignment": "assign target result",
        "navigation_expression": "member target suffix/suffix",
        "call_expression": "call 0 :call_suffix",
        "macro_invocation": "hash_macro :call_suffix",
        "call_suffix value_arguments lambda_function_type lambda_function_type_parameters": "splice",
        "array_literal tuple_expression": "list",
        "try_expression": "pass expr",
        "postfix_expression": "pass target",
        "interpolated_expression": "insert value",
        "parameter lambda_parameter": "pass name",
        "lambda_literal": "function - type :statements",
        "function_declaration": "function name :parameter body",
        "class_declaration": "class name :inheritance_specifier body",
        "if_statement": "if condition 1 3",
        "guard_statement": "if condition - :statements",
        "for_statement": "for item collection :statements -",
        "switch_entry catch_block": "branch",
    },
    properties={"count": "size", "isEmpty": "empty"},
)
