"""How Java is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "program constructor_body": "block",
        "local_variable_declaration field_declaration": "group declarator",
        "resource": "declare name value",
        "update_expression": "count 0",
        "field_access": "member object field",
        "method_invocation": "method object name arguments",
        "array_access": "index array index",
        "array_creation_expression": "pass value",
        "array_initializer": "list",
        "class_literal superclass catch_formal_parameter": "pass 0",
        "formal_parameter": "pass name",
        "inferred_parameters": "splice",
        "assert_statement": "assert 0",
        "enhanced_for_statement": "for name value body -",
        "try_with_resources_statement": "with +resources body",
        "resource_specification": "splice",
        "catch_clause": "handler :catch_formal_parameter :catch_formal_parameter/name body",
        "switch_block_statement_group switch_rule": "branch",
    },
    functions={"List.of Arrays.asList": "list"},
)
