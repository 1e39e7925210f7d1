"""How Scala is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "compilation_unit template_body": "block",
        "block indented_block": "body",
        "identifier": "word",
        "val_definition var_definition": "declare pattern value",
        "field_expression": "member value field",
        "instance_expression": "call 0 arguments",
        "generic_function": "pass function",
        "infix_expression": "method left operator right",
        "tuple_expression tuple_pattern": "list",
        "parameter": "declare name default_value",
        "lambda_expression": "function - parameters -1",
        "function_definition": "function name parameters body",
        "class_definition object_definition trait_definition": "class name extend/type body",
        "for_expression": "for enumerators/0/0 enumerators/0/1 body -",
    },
    functions={"List Seq Vector": "list"},
    properties={"size length": "size"},
)
