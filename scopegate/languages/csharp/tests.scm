((attribute name: (_) @test) (#match? @test "(Fact|Theory|Test|TestMethod|TestCase|TestCaseSource)(Attribute)?$"))

; A call that only groups assertions is none itself, and nor is one that skips.
((invocation_expression function: (member_access_expression expression: (_) @_class name: (_) @_name)) @assertion
  (#match? @_class "^(\\w+\\.)*\\w*Assert$")
  (#not-match? @_name "^(Multiple\\w*|EnterMultipleScope|Skip\\w*|Ignore|Inconclusive|Pass)$"))
((invocation_expression function: [(identifier) @_name (generic_name) @_name (_ name: (_) @_name)]) @assertion
  (#match? @_name "^((Assert|Verify)([A-Z<]|$)|Should$|Should(Be|Not|Contain|Throw|Have|Match|Start|End|All|Satisfy|Complete)|(Received|DidNotReceive)(WithAnyArgs)?$|Must(Not)?HaveHappened)"))
((invocation_expression function: (member_access_expression expression: (identifier) @_class)) @assertion (#eq? @_class "Should"))
((attribute name: (_) @_name) @assertion (#match? @_name "ExpectedException(Attribute)?$"))

((attribute name: (_) @_name) @mark.always (#match? @_name "(^|\\.)(Ignore|Explicit|Skip)(Attribute)?$"))
((attribute (attribute_argument_list (attribute_argument name: (_) @_key))) @mark.sometimes (#any-of? @_key "SkipWhen" "SkipUnless"))
((attribute name: (_) @_name (attribute_argument_list (attribute_argument name: (_) @_key (_) @_value .))) @mark.always
  (#match? @_name "(Fact|Theory|Test|TestMethod|TestFixture|TestClass)(Attribute)?$")
  (#any-of? @_key "Skip" "Explicit" "Ignore" "IgnoreMessage" "IgnoreReason") (#not-match? @_value "^(null|false)$"))
; On a row of data, it skips only that row.
((attribute (attribute_argument_list (attribute_argument name: (_) @_key (_) @_value .))) @mark.sometimes
  (#any-of? @_key "Skip" "Explicit" "Ignore" "IgnoreMessage" "IgnoreReason") (#not-match? @_value "^(null|false)$"))
((attribute name: (_) @_name) @mark.sometimes (#match? @_name "(^|\\.)(Platform|PlatformSpecific|(OS|CI)(Skip)?Condition|SkipOn\\w+)(Attribute)?$"))
; A project derives its own attribute, such as [WindowsFact], in order to skip.
((attribute name: (_) @_name) @mark.perhaps
  (#match? @_name "\\w(Fact|Theory|TestMethod)(Attribute)?$|(^|\\.)(ActiveIssue|Quarantine|Flaky)")
  (#not-match? @_name "(^|\\.)(Data|STA)TestMethod|(^|\\.)Skippable"))
((invocation_expression function: (_) @_function) @mark.always (#match? @_function "^(\\w+\\.)*Assert\\.(Ignore|Inconclusive|Skip)$"))
((invocation_expression function: (_) @_function arguments: (_ . (argument) @_first)) @mark.always
  (#any-of? @_function "Assert.SkipWhen" "Skip.If") (#eq? @_first "true"))
((invocation_expression function: (_) @_function arguments: (_ . (argument) @_first)) @mark.always
  (#any-of? @_function "Assert.SkipUnless" "Skip.IfNot" "Assume.That") (#eq? @_first "false"))
((invocation_expression function: (_) @_function) @mark.sometimes
  (#any-of? @_function "Assert.SkipWhen" "Assert.SkipUnless" "Skip.If" "Skip.IfNot" "Assume.That"))
((throw_statement) @mark.always (#match? @mark.always "^throw\\s+(new\\s+)?[\\w.]*(Skip|SkipTest|Ignore|Inconclusive)Exception\\b"))
((return_statement) @mark.leaves (#match? @mark.leaves "^return\\s*(Task\\.CompletedTask)?;"))
((invocation_expression function: (_) @_function) @mark.leaves (#eq? @_function "Assert.Pass"))

((attribute name: (_) @_name) @case (#match? @_name "(^|\\.)(InlineData|TestCase|DataRow)(Attribute)?$"))
((attribute name: (_) @_name (attribute_argument_list) @table) (#eq? @_name "Values"))
((object_creation_expression type: (_) @_type initializer: (_) @table) (#match? @_type "^TheoryData\\b"))
((property_declaration type: (_) @_type value: [(implicit_object_creation_expression (initializer_expression) @table) (_ (implicit_object_creation_expression (initializer_expression) @table))])
  (#match? @_type "^TheoryData\\b"))
((yield_statement) @case (#match? @case "^yield\\s+return\\s+(new\\s+(object\\??\\s*\\[|TestCaseData)|\\[)"))

[(if_statement) (switch_section) (catch_clause)] @condition
[(lambda_expression) (anonymous_method_expression) (local_function_statement)] @closure
((if_statement condition: (_) @_condition consequence: (_) @muted) (#match? @_condition "^false\\s*($|&&)"))
((try_statement body: (_) @handled (catch_clause) @handler)
  (#match? @handler "^catch\\s*(\\{|\\(\\s*[\\w.]*\\b(Xunit|Assertion|AssertFailed|ShouldAssert)?Exception\\b[\\w\\s]*\\)\\s*\\{)"))
[(throw_statement) (throw_expression)] @rethrow
