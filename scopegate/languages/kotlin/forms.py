"""How Kotlin is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "source_file": "block",
        "property_declaration": "declare :variable_declaration =",
        "variable_declaration parameter annotated_lambda": "pass 0",
        "assignment": "assign left right",
        "navigation_expression": "member 0 -1",
        "index_expression": "index 0 1",
        "call_expression": "call 0 :value_arguments|:annotated_lambda",
        "value_arguments function_value_parameters": "splice",
        "infix_expression": "method 0 1 2",
        "interpolation": "insert 0",
        "lambda_literal": "closure :lambda_parameters",
        "function_declaration": "function name :function_value_parameters :function_body",
        "function_body finally_block": "pass -1",
        "class_declaration object_declaration": "class name :delegation_specifiers :class_body",
        "if_expression": "if condition 1 2",
        "for_statement": "for 0 1 2 -",
        "try_expression": "try :block +:catch_block - :finally_block",
        "catch_block": "handler :user_type 0 :block",
        "when_entry": "branch",
    },
    operators={"!!": "copy"},
    functions={"listOf arrayOf mutableListOf": "list"},
    properties={"size length": "size"},
)
