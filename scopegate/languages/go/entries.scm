; A value under a key, which is no definition.
(keyed_element . (literal_element (identifier) @name)) @entry
