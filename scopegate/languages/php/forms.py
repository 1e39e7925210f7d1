"""How PHP is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "program": "block",
        "namespace_definition": "pass body",
        "variable_name qualified_name": "name",
        "member_access_expression nullsafe_member_access_expression": "member object name",
        "class_constant_access_expression": "member 0 1",
        "subscript_expression": "index 0 1",
        "function_call_expression": "call function arguments",
        "member_call_expression nullsafe_member_call_expression": "method object name arguments",
        "scoped_call_expression": "method scope name arguments",
        "augmented_assignment_expression": "assign left right",
        "update_expression": "count argument",
        "array_creation_expression list_literal": "list",
        "array_element_initializer": "entry",
        "pair": "list",
        "simple_parameter": "declare name default_value",
        "anonymous_function arrow_function": "function - parameters body",
        "function_definition": "function name parameters body",
        "base_clause": "pass 0",
        "if_statement else_if_clause": "if condition body alternative",
        "foreach_statement": "foreach 1 0 body",
        "catch_clause": "handler type name body",
    },
    operators={"==": "~=", "!=": "not ~=", ".": "+"},
    functions={"count": "size"},
    properties={},
)
