"""How C# is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "compilation_unit": "block",
        "namespace_declaration": "pass body",
        "local_declaration_statement field_declaration": "pass :variable_declaration",
        "variable_declaration": "group :variable_declarator",
        "member_access_expression": "member expression name",
        "conditional_access_expression": "member condition -1/name",
        "generic_name": "pass 0",
        "invocation_expression": "call function arguments",
        "object_creation_expression": "call type arguments,initializer",
        "element_access_expression": "index expression subscript/0",
        "array_creation_expression implicit_array_creation_expression arrow_expression_clause": "pass -1",
        "initializer_expression collection_expression": "list",
        "interpolation": "insert 1",
        "parameter": "declare name =",
        "local_function_statement": "function name parameters body",
        "foreach_statement": "for left right body -",
        "using_statement": "with +0 body",
        "catch_clause": "handler :catch_declaration/type :catch_declaration/name body",
    },
)
