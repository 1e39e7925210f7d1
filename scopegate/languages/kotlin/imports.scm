[(package_header) (import)] @import
(import (qualified_identifier) @source "*")
(import (qualified_identifier) @path (identifier) @alias)
((import (qualified_identifier) @path .) @import (#not-match? @import "\\*"))
(multi_variable_declaration (variable_declaration (identifier) @bound))
