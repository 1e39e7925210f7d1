from scopegate.languages.calls import Calls

CALLS = Calls(
    family="ruby",
    cue=r"\b(class|module)\s+[\w:]*§|\bdef\s+(\w+\.)?§"
    r"|^\s*[\w:]*§\s*(\|\|)?=|^\s*(attr_|alias|scope|has_|belongs_)\w* .*§",
    scope="program",
    selves="self",
    own_types="self.class",
    supers="",
    empty_bases="Object",
    universal="to_s to_h to_a to_json as_json to_param inspect hash eql? dup clone freeze class name new send tap then "
    "present? blank? nil? method",
    outside=".*",
    instantiator="new",
    keywords="declared",
    has_implicit_self=True,
    reopens_types=True,
    narrows=True,
)
