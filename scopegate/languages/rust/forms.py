"""How Rust is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "source_file": "block",
        "block": "body",
        "mod_item": "pass body",
        "let_declaration": "declare pattern value",
        "const_item static_item": "declare name value",
        "compound_assignment_expr": "assign left right",
        "field_expression": "member value field",
        "scoped_identifier": "member path name",
        "index_expression": "index 0 1",
        "array_expression tuple_expression tuple_pattern slice_pattern": "list",
        "struct_expression": "pass body",
        "field_initializer_list": "map",
        "field_initializer": "field field value",
        "shorthand_field_initializer": "shorthand",
        "macro_invocation": "macro",
        "function_item": "function name parameters body",
        "closure_expression": "function - parameters body",
        "closure_parameters": "splice",
        "parameter": "pass pattern",
        "generic_function": "pass function",
        "try_expression": "pass 0",
        "reference_pattern": "pass -1",
        "for_expression": "for pattern value body -",
        "attribute_item inner_attribute_item struct_item enum_item impl_item trait_item": "nothing",
    },
    properties={},
)
