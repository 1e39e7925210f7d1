"""The largest input that the gate accepts, and the most that it keeps. docs/limits.md says what happens past each."""

KIB = 1024
MIB = 1024 * KIB

# A change
CHANGED_FILES = 50_000
CHANGED_LINES = 5_000_000
DIFF_BYTES = 64 * MIB
BLOB_BYTES = 8 * MIB
TEXT_BYTES = 256 * MIB
PARSED_BYTES = 32 * MIB
PARSED_BYTES_PER_MARK = 6
PARSED_TOKENS = 1_000_000  # the words and marks of one file
PARSE_SECONDS = 5  # of CPU time, for one file
MISREAD_MARKS = 20_000  # in a row
UNTIMED_BYTES = 100 * KIB
RENAME_CANDIDATES = 1_000
MERGE_RENAME_CANDIDATES = 7_000  # as many as `git merge` tries
BANNER_CHARACTERS = 16_000
GENERATED_HISTORY = 1_000  # commits
GENERATED_FILES = 100
AREA_CHARACTERS = 20_000  # of a sensitive file's changed lines, searched for the words of the ask
STRAY_FILES = 100  # a larger change is a sweep, and `oversized` speaks for it
STRAY_CHARACTERS = 20_000  # read of the changed lines of a file that is not source, such as a recording
STRAY_PARTS = 300  # changed definitions and other files, which are compared in pairs
STRAY_HUNKS = 20  # outside tests. The title of a larger change cannot speak of each small edit
STRAY_LINES = 1_000  # changed by such a change, with its tests
RECENT_COMMITS = 100
RECENT_EDITS_OF_A_FILE = 8
RECENT_EDITS = 200
RECENT_BYTES = 16 * MIB
SINCE_FILES = 1_000
SINCE_BYTES = 32 * MIB
GUARD_COMPARISONS = 200  # edited statements or guards of one definition, which are compared in pairs
SEARCHED_FUNCTIONS = 100  # edited functions whose new literals are sought in tests
SEARCHED_TESTS = 200
SUPPORT_FILES = 100  # unchanged helpers and tests that are read
SUPPORT_USERS = 8  # unchanged tests that are compared for one changed helper file
UNEDITED_TESTS = 30  # of one file, that are compared because their helpers or set-up changed
STEPS_PER_TEST = 20_000  # of following its code
STEPS_PER_SIDE = 60_000  # for all the tests before a change, and as many for those after it
ROUTE_DEPTH = 50
ROUTE_MIDDLEWARE = 500
ROUTE_PREFIXES = 32
ASK_SENTENCES = 30
ASK_SENTENCE_CHARACTERS = 300

# What people write
POLICY_BYTES = 256 * KIB
POLICY_DEPTH = 16
INCLUDED_POLICIES = 2_000
INCLUDED_BYTES = 8 * MIB
INCLUDE_DEPTH = 8
PATTERN_LENGTH = 1_000
PATTERN_CHOICES = 256
PATTERN_CHOICES_CHARACTERS = 16_000
PATTERNS = 5_000
EXPANDED_CHARACTERS = 300_000
BODY_CHARACTERS = 262_144
MARKDOWN_DEPTH = 100
MARKDOWN_LAZY_LINES = 500
CONTEXT_BYTES = 32 * MIB
PROBLEMS_LISTED = 50

# On a developer's machine
CACHE_BYTES = 256 * MIB
CACHE_ENTRIES = 500
NOTE_CHARACTERS = 1_000
BRIEF_CHARACTERS = 8_000  # Codex cuts a hook's context at about 2,500 tokens, and Claude Code at 10,000 characters
BRIEF_SECTION_CHARACTERS = 1_200
BRIEF_FILES = 200
MCP_ITEMS = 50
SAVES = 100
SESSIONS = 10  # each holds a copy of what was uncommitted
SURVEYED_BYTES = 1_500_000  # of source that `init` parses
SUGGESTED_AUTH_PATTERNS = 10
SUGGESTED_PATTERNS = 6
