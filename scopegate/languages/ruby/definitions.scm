; A call is written `(_ . method: ...)`: one with no receiver. Naming its node would add 10 ms of compiling to each pattern.
((comment) @comment (#not-match? @comment "^# *(frozen_string_literal|(en)?coding):"))
(heredoc_body) @trailer

((body_statement (identifier) @section) (#any-of? @section "private" "protected" "public"))
; `class << self` starts public, and its `private` ends with it.
(singleton_class ["<<" "end"] @section)
(_ arguments: (argument_list . [(method) (singleton_method)])) @wrapper

(module name: [(constant) @name (scope_resolution name: (_) @name)] body: (_)? @body) @definition.namespace
(class name: [(constant) @name (scope_resolution name: (_) @name)] body: (_)? @body) @definition.class
((method name: (_) @name parameters: (_)? @parameters body: (_)? @body) @definition.constructor (#eq? @name "initialize"))
(method name: (_) @name parameters: (_)? @parameters body: (_)? @body) @definition.function
(singleton_method name: (_) @name parameters: (_)? @parameters body: (_)? @body) @definition.function
(alias name: (_) @name alias: (_) @body) @definition.variable

((assignment left: (constant) @name right: (_ receiver: (constant) @_maker method: (_) @_verb block: (_)? @body)) @definition.class
  (#any-of? @_maker "Class" "Struct" "Data") (#any-of? @_verb "new" "define"))
(assignment left: [(constant) @name (scope_resolution name: (_) @name)] right: (_) @body) @definition.variable
(operator_assignment left: (constant) @name right: (_) @body) @definition.variable
(assignment left: (left_assignment_list (constant))) @wrapper
(left_assignment_list (constant) @name @definition.variable)

; Calls that define attributes and methods.
((_ . method: (identifier) @_verb) @wrapper (#any-of? @_verb "attr_reader" "attr_writer" "attr_accessor"))
((_ . method: (identifier) @_verb arguments: (argument_list (simple_symbol) @name @definition.variable))
  (#any-of? @_verb "attr_reader" "attr_writer" "attr_accessor"))
((_ . method: (identifier) @_verb arguments: (argument_list . (simple_symbol) @name)) @definition.variable
  (#any-of? @_verb "alias_method" "belongs_to" "has_one" "has_many" "has_and_belongs_to_many"))
((_ . method: (identifier) @_verb
  arguments: (argument_list . (simple_symbol) @name . (lambda parameters: (_)? @parameters body: (_) @body))) @definition.function
  (#eq? @_verb "scope"))
((_ . method: (identifier) @_verb arguments: (argument_list . (simple_symbol) @name) block: (_) @body) @definition.function
  (#any-of? @_verb "let" "let!" "let_it_be" "subject" "subject!"))
((_ . method: (identifier) @name block: (_) @body) @definition.function
  (#any-of? @name "before" "after" "around" "setup" "teardown" "subject" "subject!"))

((_ receiver: (_)? @_runner method: (identifier) @_verb arguments: (argument_list . (_) @name) block: (_) @body) @definition.suite
  (#match? @_verb "^([xf]?(describe|context|feature)|shared_(examples(_for)?|context))$") (#match? @_runner "^(::)?RSpec$"))
((_ . method: (identifier) @_verb arguments: (argument_list . [(string) (chained_string) (identifier) (call)] @name) block: (_) @body) @definition.test
  (#match? @_verb "^([xf]?(its?|specify|example|scenario)|test|should|focus|skip|pending)$"))
((_ . method: (identifier) @_verb arguments: (argument_list . (string) @name) !block) @definition.test
  (#match? @_verb "^([xf]?(it|specify|scenario)|it_behaves_like|it_should_behave_like|include_examples)$"))
((_ . method: (identifier) @_verb arguments: (argument_list . (_) @name) block: (_) @body) @definition.test (#match? @_verb "^[xf]?its$"))
; An example with no title goes by what it first says.
((_ . method: (identifier) @_verb arguments: (_ . [(simple_symbol) (pair)]) block: (_ body: (_ . (_) @name)) @body) @definition.test
  (#match? @_verb "^[xf]?(it|specify|example|scenario)$"))
((_ . method: (identifier) @_verb !arguments block: (_ body: (_ . (_) @name)) @body) @definition.test
  (#match? @_verb "^[xf]?(it|specify|example|scenario)$"))
