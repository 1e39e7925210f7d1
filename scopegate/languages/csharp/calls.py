from scopegate.languages.calls import Calls

CALLS = Calls(
    family="csharp",
    cue=r"\b(class|interface|enum|record|struct)\s+§|[\w>\])?](?<!\bnew)(?<!\breturn)(?<!\bawait)\s+§\s*([(<{=;]|$)",
    scope="package",
    supers="base",
    transparent="ref readonly Task ValueTask",
    unwrappers="ConfigureAwait",
    empty_bases="object",
    universal="ToString Equals GetHashCode GetType Deconstruct Result Wait Value HasValue Id Status IsCompleted",
    outside=".*",
    has_implicit_self=True,
    has_global_imports=True,
    has_overloads=True,
)
