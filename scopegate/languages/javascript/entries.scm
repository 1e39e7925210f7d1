; A value under a key, which is no definition.
(pair key: (_) @name) @entry
