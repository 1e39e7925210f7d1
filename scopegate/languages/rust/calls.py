from scopegate.languages.calls import Calls

CALLS = Calls(
    family="rust",
    cue=r"\b(fn|struct|enum|trait|type|union|const|static|mod)\s+(mut )?§|\bimpl\b.*§|^\s*for §",
    scope="file",
    selves="self",
    own_types="Self",
    supers="",
    transparent="mut dyn impl Box Rc Arc Option Result",
    unwrappers="unwrap expect clone as_ref as_mut context with_context map_err",
    empty_bases="Debug Display Drop Default Clone Copy From TryFrom FromStr AsRef AsMut Borrow PartialEq Eq PartialOrd "
    "Ord Hash Send Sync Sized Unpin Serialize Deserialize IntoIterator FromIterator Index IndexMut",
    universal="clone default from into try_from try_into to_string to_owned as_ref as_mut as_deref borrow eq ne cmp "
    "fmt hash from_str parse next iter into_iter map and_then filter take replace insert ok err is_some is_none "
    "is_ok is_err unwrap unwrap_or expect context inspect",
    builtins="Option Result Some None Ok Err Vec String Box Default Iterator From Into drop size_of",
    harmless_decorators=r"#\[(\w+::)*(cfg|cfg_attr|allow|expect|warn|deny|doc|inline|cold|must_use|deprecated|derive|repr"
    r"|track_caller|instrument|async_trait|non_exhaustive|serde)\b.*",
    adds_from_outside=True,
)
