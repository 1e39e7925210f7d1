"""How Ruby is read as terms."""

from scopegate.languages.forms import Forms

FORMS = Forms(
    nodes={
        "program": "block",
        "body_statement block_body then else": "body",
        "identifier": "word",
        "assignment operator_assignment": "assign left right",
        "left_assignment_list array string_array symbol_array": "list",
        "scope_resolution": "member scope name",
        "element_reference": "index object 1",
        "call": "method receiver method arguments,block",
        "hash": "map",
        "pair": "field key value",
        "splat_argument splat_parameter hash_splat_argument hash_splat_parameter": "spread 0",
        "interpolation": "insert 0",
        "regex": "pattern",
        "method_parameters block_parameters": "splice",
        "optional_parameter keyword_parameter": "declare name value",
        "method singleton_method": "function name parameters body",
        "block do_block": "function - parameters body",
        "lambda": "function - parameters body/body",
        "class module": "class name superclass body",
        "superclass": "pass 0",
        "if elsif conditional": "if condition consequence alternative",
        "unless": "if condition alternative consequence",
        "if_modifier": "if condition body -",
        "unless_modifier": "if condition - body",
        "return": "return 0",
        "next": "return 0",
        "when in_clause rescue": "branch",
    },
    properties={},
)
