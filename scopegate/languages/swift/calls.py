from scopegate.languages.calls import Calls

CALLS = Calls(
    family="swift",
    cue=r"\b(class|struct|enum|protocol|actor|extension|typealias|func|var|let|case)\s+§",
    scope="program",
    selves="self",
    own_types="Self",
    transparent="inout any some",
    empty_bases="Sendable AnyObject Equatable Hashable Codable Decodable Encodable",
    universal="init description hash hashValue encode rawValue map flatMap",
    outside=".*",
    keywords="labels",
    has_implicit_self=True,
    makes_constructors=True,
    has_overloads=True,
    adds_from_outside=True,
)
