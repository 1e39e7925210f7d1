"""How a language finds what a name means, and fits a call to it. Each package's `calls.py` sets `CALLS`."""

from typing import Literal, NamedTuple


class Calls(NamedTuple):
    """What `types.scm` cannot say. Lists of words are separated by spaces.

    `cue` matches every line that may define a name, or add to a type of that name, where `§` stands for the name. It
    only chooses the files to parse. `scope` says where a name that is not imported may be defined.
    """

    family: str  # languages of one family use each other's definitions
    cue: str
    scope: Literal["file", "folder", "package", "program"]
    selves: str = "this"  # the object that a method is called on
    own_types: str = ""  # the type around the code
    supers: str = "super"
    transparent: str = ""  # words of a type that leave its members as they are, such as `const` or `Optional`
    unwrappers: str = ""  # methods that give their receiver, or what it wraps
    empty_bases: str = ""  # base types from outside that supply no members
    universal: str = ""  # members that any object, or a transparent wrapper, may have
    builtins: str = ""
    outside: str = "(?!)"  # matches the other names that may come from outside with no import
    harmless_decorators: str = ".*"  # matches those that leave a function's parameters as they are
    constructor: str = ""  # its name, if the grammar takes it for a method
    instantiator: str = ""  # the method of a class that runs its constructor
    keywords: Literal["any", "declared", "labels"] = "any"  # which parameters take a named argument
    unchecked: str = ""  # the names of the languages in which a call may leave out any argument
    takes_extra_arguments: bool = False
    spreads_results: bool = False  # a lone call among the arguments may fill several parameters
    adds_from_outside: bool = False  # a method may be defined in another file than its type
    has_implicit_self: bool = False  # a bare name may be a member of the type around it
    has_explicit_self: bool = False  # a method's first parameter is its receiver, whatever its name
    has_global_imports: bool = False  # another file may import a package for this one
    has_open_types: bool = False  # code anywhere may give any type a member
    has_trailing_closures: bool = False  # a closure after the parentheses fills the last parameter
    has_overloads: bool = False
    reopens_types: bool = False  # any file may define more of a type
    makes_constructors: bool = False  # the compiler may add one beside those that are written
    ignores_case: bool = False
    narrows: bool = False  # a value may be used as one of its type's subtypes with no cast
