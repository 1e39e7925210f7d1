"""How C or C++ is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "translation_unit field_declaration_list": "block",
        "namespace_definition": "pass body",
        "declaration": "group :init_declarator",
        "init_declarator": "declare declarator value",
        "pointer_declarator reference_declarator": "pass -1",
        "parameter_declaration": "pass declarator",
        "update_expression": "count argument",
        "field_expression": "member argument field",
        "qualified_identifier": "member scope name",
        "subscript_expression": "index argument index|indices",
        "initializer_list": "list",
        "condition_clause": "pass value",
        "function_definition": "function declarator/declarator declarator/parameters body",
        "lambda_expression": "function - declarator/parameters body",
        "for_range_loop": "for declarator right body -",
        "catch_clause": "handler - - body",
    },
    properties={},
)
