"""How a grammar's nodes are read as terms, which look alike in every language. Each package's `forms.py` sets `FORMS`.

docs/languages.md describes the notation.
"""

from collections.abc import Mapping
from typing import NamedTuple

# What most grammars call their nodes. A leaf, an operator and a node that only wraps another need no entry.
COMMON_NODES = {
    "argument_list arguments parameters parameter_list formal_parameters lambda_parameters": "splice",
    "argument value_argument": "argument",
    "block statement_block compound_statement class_body declaration_list": "block",
    "call_expression": "call function arguments",
    "object_creation_expression": "call type|0 arguments|:arguments",
    "assignment_expression": "assign left right",
    "variable_declarator": "declare name value|1",
    "lambda_expression": "function - parameters body",
    "method_declaration function_declaration constructor_declaration": "function name parameters body",
    "class_declaration": "class name superclass|:base_list|:base_clause body",
    "if_statement if_expression ternary_expression conditional_expression": "if condition consequence alternative",
    "else_clause finally_clause": "pass -1",
    "cast_expression": "pass value",
    "for_statement": "while initializer|init condition increment|update body",
    "while_statement while_expression do_statement": "while - condition - body",
    "try_statement": "try body +:catch_clause - :finally_clause",
    "return_statement return_expression": "return 0",
    "throw_statement throw_expression": "throw 0",
    "break_statement break_expression": "break",
    "continue_statement continue_expression": "continue",
    "await_expression": "await -1",
    "switch_case switch_default case_clause case_statement default_statement switch_section match_arm": "branch",
}
COMMON_OPERATORS = {"!": "not", "&&": "and", "||": "or", "!=": "not ==", "!==": "not ===", "instanceof": "instance"}
COMMON_METHODS = {
    "includes contains Contains containsKey ContainsKey contains_key has include? key?": "contains",
    "startswith startsWith StartsWith starts_with start_with? hasPrefix": "starts",
    "endswith endsWith EndsWith ends_with end_with? hasSuffix": "ends",
    "size len length": "size",
    "isEmpty is_empty empty?": "empty",
    "is_ok is_some is_err isPresent": "exists",
    "equals Equals": "==",
    "keys": "keys",
    "values": "values",
    "items entries": "entries",
    "copy clone iter into_iter to_vec ToList ToArray": "copy",
    "forEach each ForEach foreach": "each",
    "map Select": "map",
    "filter Where select": "filter",
    "every all All all?": "all",
    "some any Any any?": "any",
    "append push": "append",
}


class Forms(NamedTuple):
    """In each mapping, a key may list several names, separated by spaces.

    `nodes` says how each type of node is read. The others give the operation that a spelling stands for: that of an
    operator, of a function that the language supplies, of a method, and of a property. Where the reading
    `is_complete`, every way to run a piece of code is followed, so what is not reached surely does not run.
    """

    nodes: Mapping[str, str]
    operators: Mapping[str, str] = {}
    functions: Mapping[str, str] = {}
    methods: Mapping[str, str] = {}
    properties: Mapping[str, str] = {"length Length Count": "size"}
    is_complete: bool = False
