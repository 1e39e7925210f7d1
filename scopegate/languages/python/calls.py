import builtins

from scopegate.languages.calls import Calls

CALLS = Calls(
    family="python",
    cue=r"\b(def|class)\s+§|^\s*§\s*[:=]|\.§\s*(:|=[^=])",
    scope="file",
    selves="self",
    own_types="cls Self",
    supers="super()",
    transparent="Optional None Final ClassVar Annotated",
    empty_bases="object ABC Generic Protocol",
    builtins=" ".join(dir(builtins)),
    harmless_decorators=r"@(\w+\.)*(staticmethod|classmethod|abstractmethod|overload|override|final|deprecated|dataclass"
    r"|(lru_)?cache|(async)?contextmanager|total_ordering|runtime_checkable)\b.*",
    constructor="__init__",
    has_explicit_self=True,
    narrows=True,
)
